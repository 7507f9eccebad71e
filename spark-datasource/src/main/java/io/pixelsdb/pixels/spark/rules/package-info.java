/** The rules of the extension, one for each phase of a statement. */
@NullMarked
package io.pixelsdb.pixels.spark.rules;

import org.jspecify.annotations.NullMarked;

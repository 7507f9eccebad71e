/** The two classes that Spark finds through its service files. */
@NullMarked
package io.pixelsdb.pixels.spark;

import org.jspecify.annotations.NullMarked;

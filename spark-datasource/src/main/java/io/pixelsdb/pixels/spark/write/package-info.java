/** Writes that change nothing until all their files are complete. */
@NullMarked
package io.pixelsdb.pixels.spark.write;

import org.jspecify.annotations.NullMarked;

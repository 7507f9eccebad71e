/** Calls into Scala that compile and link on both 2.12 and 2.13. */
@NullMarked
package io.pixelsdb.pixels.spark.interop;

import org.jspecify.annotations.NullMarked;

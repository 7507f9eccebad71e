/** Converts types and values between Spark and the core. */
@NullMarked
package io.pixelsdb.pixels.spark.values;

import org.jspecify.annotations.NullMarked;

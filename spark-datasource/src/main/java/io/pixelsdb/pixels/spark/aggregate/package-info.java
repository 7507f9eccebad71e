/** Spark's partial aggregates, computed by the core. */
@NullMarked
package io.pixelsdb.pixels.spark.aggregate;

import org.jspecify.annotations.NullMarked;

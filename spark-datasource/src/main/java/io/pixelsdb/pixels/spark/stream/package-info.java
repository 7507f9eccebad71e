/** Structured Streaming by table name, which Spark offers only for its own data source tables. */
@NullMarked
package io.pixelsdb.pixels.spark.stream;

import org.jspecify.annotations.NullMarked;

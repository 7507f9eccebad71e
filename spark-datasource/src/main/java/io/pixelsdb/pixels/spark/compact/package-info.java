/** Compaction as a Spark job, and its SQL statement. */
@NullMarked
package io.pixelsdb.pixels.spark.compact;

import org.jspecify.annotations.NullMarked;

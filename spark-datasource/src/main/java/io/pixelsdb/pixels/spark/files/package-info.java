/**
 * Directories of Pixels files as Spark's file source: schema inference, writing, and the V1 reader.
 */
@NullMarked
package io.pixelsdb.pixels.spark.files;

import org.jspecify.annotations.NullMarked;

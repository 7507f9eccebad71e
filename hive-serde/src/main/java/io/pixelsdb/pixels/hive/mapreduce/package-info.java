/** Input and output formats for the {@code org.apache.hadoop.mapreduce} API. */
package io.pixelsdb.pixels.hive.mapreduce;

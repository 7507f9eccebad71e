/** Input and output formats for Hive and the {@code org.apache.hadoop.mapred} API. */
package io.pixelsdb.pixels.hive.mapred;

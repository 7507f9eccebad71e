/** Pixels files on any Hadoop file system. No other package of the core needs Hadoop. */
package io.pixelsdb.pixels.format.hadoop;

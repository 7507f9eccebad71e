/** Pixels files and tables on any Hadoop file system. */
package io.pixelsdb.pixels.format.hadoop;

/** Hadoop's file systems, and single files on them. */
package io.pixelsdb.pixels.format.internal.hadoop;

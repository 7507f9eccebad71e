/** How time and memory grow with ten times the rows, columns, files or partitions. */
package io.pixelsdb.pixels.benchmarks.growth;

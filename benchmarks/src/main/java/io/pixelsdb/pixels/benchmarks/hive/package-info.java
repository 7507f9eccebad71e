/** The suite that runs in Hive. */
package io.pixelsdb.pixels.benchmarks.hive;

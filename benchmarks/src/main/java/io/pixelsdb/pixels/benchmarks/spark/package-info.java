/** The suites that run in Spark. */
@NullMarked
package io.pixelsdb.pixels.benchmarks.spark;

import org.jspecify.annotations.NullMarked;

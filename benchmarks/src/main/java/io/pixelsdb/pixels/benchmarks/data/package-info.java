/** The tables and queries that the suites share. */
@NullMarked
package io.pixelsdb.pixels.benchmarks.data;

import org.jspecify.annotations.NullMarked;

/** The core beside the libraries of ORC and Parquet, without an engine. */
@NullMarked
package io.pixelsdb.pixels.benchmarks.core;

import org.jspecify.annotations.NullMarked;

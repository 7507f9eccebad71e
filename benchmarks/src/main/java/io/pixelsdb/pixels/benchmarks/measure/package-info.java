/** Timing, comparing answers, and showing results. */
@NullMarked
package io.pixelsdb.pixels.benchmarks.measure;

import org.jspecify.annotations.NullMarked;

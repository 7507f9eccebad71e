/** Runs the suites of {@code ./pixels bench}, each in a JVM of its own. */
@NullMarked
package io.pixelsdb.pixels.benchmarks;

import org.jspecify.annotations.NullMarked;

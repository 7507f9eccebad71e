/** The subcommand that runs the benchmarks. */
@NullMarked
package io.pixelsdb.pixels.cli.bench;

import org.jspecify.annotations.NullMarked;

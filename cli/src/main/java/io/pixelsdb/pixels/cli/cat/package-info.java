/** The subcommand that prints the rows of files. */
@NullMarked
package io.pixelsdb.pixels.cli.cat;

import org.jspecify.annotations.NullMarked;

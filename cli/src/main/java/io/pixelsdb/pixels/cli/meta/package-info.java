/** The subcommand that describes files. */
@NullMarked
package io.pixelsdb.pixels.cli.meta;

import org.jspecify.annotations.NullMarked;

/** The subcommand that converts files to and from Pixels. */
@NullMarked
package io.pixelsdb.pixels.cli.convert;

import org.jspecify.annotations.NullMarked;

/** The subcommand that checks files. */
@NullMarked
package io.pixelsdb.pixels.cli.verify;

import org.jspecify.annotations.NullMarked;

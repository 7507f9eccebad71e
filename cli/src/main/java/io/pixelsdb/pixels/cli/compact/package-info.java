/** The command {@code compact}. */
@NullMarked
package io.pixelsdb.pixels.cli.compact;

import org.jspecify.annotations.NullMarked;

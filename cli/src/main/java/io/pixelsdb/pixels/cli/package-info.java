/** The entry point of the {@code pixels} command. */
@NullMarked
package io.pixelsdb.pixels.cli;

import org.jspecify.annotations.NullMarked;

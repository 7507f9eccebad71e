/** How commands print results and failures. */
@NullMarked
package io.pixelsdb.pixels.cli.output;

import org.jspecify.annotations.NullMarked;

/** Reading JSON Lines. */
@NullMarked
package io.pixelsdb.pixels.cli.convert.json;

import org.jspecify.annotations.NullMarked;

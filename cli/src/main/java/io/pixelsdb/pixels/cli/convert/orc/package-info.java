/** Reading and writing ORC. */
@NullMarked
package io.pixelsdb.pixels.cli.convert.orc;

import org.jspecify.annotations.NullMarked;

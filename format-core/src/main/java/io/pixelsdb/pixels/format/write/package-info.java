/** Writing files. Start at {@link io.pixelsdb.pixels.format.write.PixelsWriter}. */
package io.pixelsdb.pixels.format.write;

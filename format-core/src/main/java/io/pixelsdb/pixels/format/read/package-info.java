/** Reading files. Start at {@link io.pixelsdb.pixels.format.read.PixelsReader}. */
package io.pixelsdb.pixels.format.read;

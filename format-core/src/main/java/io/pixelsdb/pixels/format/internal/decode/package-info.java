/** From the bytes of a row group to vectors. */
package io.pixelsdb.pixels.format.internal.decode;

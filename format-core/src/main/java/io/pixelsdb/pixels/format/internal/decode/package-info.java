/** From the bytes of a row group to vectors. Not public API. */
package io.pixelsdb.pixels.format.internal.decode;

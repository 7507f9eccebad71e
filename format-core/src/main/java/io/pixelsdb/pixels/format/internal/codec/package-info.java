/** Byte-level kernels. Not public API. */
package io.pixelsdb.pixels.format.internal.codec;

/** Byte-level kernels. */
package io.pixelsdb.pixels.format.internal.codec;

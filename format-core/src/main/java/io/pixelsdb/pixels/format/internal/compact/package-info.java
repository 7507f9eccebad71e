/** Decides which files to merge, and merges them, on any storage. */
package io.pixelsdb.pixels.format.internal.compact;

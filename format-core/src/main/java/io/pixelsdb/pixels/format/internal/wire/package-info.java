/** The protobuf messages of a file, and the numbers in them. Not public API. */
package io.pixelsdb.pixels.format.internal.wire;

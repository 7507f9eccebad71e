/** The protobuf messages of a file, and the numbers in them. */
package io.pixelsdb.pixels.format.internal.wire;

/** A file system with the waits of an object store. */
@NullMarked
package io.pixelsdb.pixels.benchmarks.lake;

import org.jspecify.annotations.NullMarked;

/** The main class of the child JVM that runs Spark. */
@NullMarked
package io.pixelsdb.pixels.local.spark;

import org.jspecify.annotations.NullMarked;

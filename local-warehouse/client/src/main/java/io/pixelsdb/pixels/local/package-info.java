/**
 * A metastore, Hive and Spark on this machine, each in a child JVM. Start at {@link
 * LocalWarehouse}.
 */
@NullMarked
package io.pixelsdb.pixels.local;

import org.jspecify.annotations.NullMarked;

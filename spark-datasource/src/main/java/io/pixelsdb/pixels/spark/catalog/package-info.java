/** Pixels tables of the metastore, which are always ordinary Hive tables. */
@NullMarked
package io.pixelsdb.pixels.spark.catalog;

import org.jspecify.annotations.NullMarked;

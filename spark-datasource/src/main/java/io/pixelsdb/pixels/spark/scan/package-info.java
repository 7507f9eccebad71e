/** The DataSourceV2 scan. */
@NullMarked
package io.pixelsdb.pixels.spark.scan;

import org.jspecify.annotations.NullMarked;

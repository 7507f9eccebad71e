/** Reading and writing Parquet. */
@NullMarked
package io.pixelsdb.pixels.cli.convert.parquet;

import org.jspecify.annotations.NullMarked;

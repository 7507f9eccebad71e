/** {@code pixels sql}: one SQL shell over Hive and Spark. */
@NullMarked
package io.pixelsdb.pixels.cli.sql;

import org.jspecify.annotations.NullMarked;

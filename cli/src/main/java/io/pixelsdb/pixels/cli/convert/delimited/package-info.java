/** Reading CSV, TSV and TPC-H files. */
@NullMarked
package io.pixelsdb.pixels.cli.convert.delimited;

import org.jspecify.annotations.NullMarked;

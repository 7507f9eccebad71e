/** {@code pixels demo}: each engine writes a table that the other queries. */
@NullMarked
package io.pixelsdb.pixels.cli.demo;

import org.jspecify.annotations.NullMarked;

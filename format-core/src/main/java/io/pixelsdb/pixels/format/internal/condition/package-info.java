/** Filters that are bound to a schema: their verdict on statistics, and their test of vectors. */
package io.pixelsdb.pixels.format.internal.condition;

/** Filters, their verdict on statistics, and their evaluation on vectors. */
package io.pixelsdb.pixels.format.filter;

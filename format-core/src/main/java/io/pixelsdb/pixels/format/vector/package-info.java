/**
 * Columns in memory. Their arrays may be an engine's own, so that decoding needs no second copy.
 */
package io.pixelsdb.pixels.format.vector;

/** Partial aggregation inside a scan, for an engine to finish. */
package io.pixelsdb.pixels.format.internal.aggregate;

/** Dividing a scan of many files among tasks. */
package io.pixelsdb.pixels.format.split;

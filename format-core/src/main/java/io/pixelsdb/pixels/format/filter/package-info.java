/** Conditions on rows. */
package io.pixelsdb.pixels.format.filter;

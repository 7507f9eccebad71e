/** The directories of a table: listing their files, and changing them in one step. */
package io.pixelsdb.pixels.format.internal.table;

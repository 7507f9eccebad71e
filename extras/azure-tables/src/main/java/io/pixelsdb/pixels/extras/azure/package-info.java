/** Reads Azure Table storage. Only the Hive classes need Hive. */
package io.pixelsdb.pixels.extras.azure;

/** Reads and writes JSON Lines in Hive and Spark. */
package io.pixelsdb.pixels.extras.json;

/** SQL functions for cleaning events, in Hive and Spark. */
package io.pixelsdb.pixels.extras.functions;

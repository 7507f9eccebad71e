/** Converts types and values between Hive and the core. Not public API. */
package io.pixelsdb.pixels.hive.values;

/** Reads from Hive's job settings what a query wants of a table. Not public API. */
package io.pixelsdb.pixels.hive.plan;

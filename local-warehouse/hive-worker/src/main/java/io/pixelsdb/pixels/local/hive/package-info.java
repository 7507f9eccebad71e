/** Main classes of the child JVMs that run Hive and its metastore. */
package io.pixelsdb.pixels.local.hive;

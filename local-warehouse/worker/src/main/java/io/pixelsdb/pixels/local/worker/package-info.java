/** What every child JVM runs, and the messages on the pipes to its parent. */
package io.pixelsdb.pixels.local.worker;

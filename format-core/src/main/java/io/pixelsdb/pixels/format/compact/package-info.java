/** What a compaction aims for. */
package io.pixelsdb.pixels.format.compact;

/** What the core's packages and the adapters share. Nothing here or below is public API. */
package io.pixelsdb.pixels.format.internal;

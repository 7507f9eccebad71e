/** Local files, and files that wrap others. */
package io.pixelsdb.pixels.format.internal.io;

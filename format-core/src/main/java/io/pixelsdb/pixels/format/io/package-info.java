/** Where a file's bytes come from and go to. */
package io.pixelsdb.pixels.format.io;

/** The files that a command line names, on any file system. */
@NullMarked
package io.pixelsdb.pixels.cli.files;

import org.jspecify.annotations.NullMarked;

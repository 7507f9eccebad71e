/** Values as text, and back: in JSON, in delimited files and on the command line. */
@NullMarked
package io.pixelsdb.pixels.cli.text;

import org.jspecify.annotations.NullMarked;

/** The ways in which reading a file fails. Each error names the file. */
package io.pixelsdb.pixels.format.error;

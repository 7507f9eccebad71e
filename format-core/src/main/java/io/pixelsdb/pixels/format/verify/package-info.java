/** Checking a whole file. Start at {@link io.pixelsdb.pixels.format.verify.Verification}. */
package io.pixelsdb.pixels.format.verify;

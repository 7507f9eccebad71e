/**
 * Checking a whole file. Start at {@link io.pixelsdb.pixels.format.internal.verify.Verification}.
 */
package io.pixelsdb.pixels.format.internal.verify;

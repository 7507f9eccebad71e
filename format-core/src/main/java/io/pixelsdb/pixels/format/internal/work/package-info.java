/** Running work side by side, and closing what it leaves. */
package io.pixelsdb.pixels.format.internal.work;

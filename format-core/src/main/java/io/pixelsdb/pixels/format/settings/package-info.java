/** Every setting, declared once. */
package io.pixelsdb.pixels.format.settings;

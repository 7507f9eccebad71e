/** What a file says about itself, validated, with unsafe statistics removed. */
package io.pixelsdb.pixels.format.internal.metadata;

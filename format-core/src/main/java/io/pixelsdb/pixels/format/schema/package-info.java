/** Column types and schemas. */
package io.pixelsdb.pixels.format.schema;

/** Puts a commit of Pixels in place of the move that ends an insert in Hive 4. */
package io.pixelsdb.pixels.hive.commit;

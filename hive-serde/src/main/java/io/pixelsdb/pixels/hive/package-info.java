/** The Hive SerDe. One jar serves Hive 2.3, 3.1 and 4.x. */
package io.pixelsdb.pixels.hive;

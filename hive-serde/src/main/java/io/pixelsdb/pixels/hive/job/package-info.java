/** What the input and output formats of both MapReduce APIs share. It needs no Hive. */
package io.pixelsdb.pixels.hive.job;

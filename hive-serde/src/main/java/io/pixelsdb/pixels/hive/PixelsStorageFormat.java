package io.pixelsdb.pixels.hive;

import java.util.Collections;
import java.util.Set;
import org.apache.hadoop.hive.ql.io.AbstractStorageFormatDescriptor;

/** Gives Hive the short DDL {@code STORED AS PIXELS}. */
public final class PixelsStorageFormat extends AbstractStorageFormatDescriptor {
  public static final String SERDE = "io.pixelsdb.pixels.hive.PixelsSerDe";
  public static final String INPUT_FORMAT = "io.pixelsdb.pixels.hive.mapred.PixelsInputFormat";
  public static final String OUTPUT_FORMAT = "io.pixelsdb.pixels.hive.mapred.PixelsOutputFormat";

  @Override
  public Set<String> getNames() {
    return Collections.singleton("PIXELS");
  }

  @Override
  public String getInputFormat() {
    return INPUT_FORMAT;
  }

  @Override
  public String getOutputFormat() {
    return OUTPUT_FORMAT;
  }

  @Override
  public String getSerde() {
    return SERDE;
  }
}

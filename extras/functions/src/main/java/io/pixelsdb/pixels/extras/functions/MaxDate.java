package io.pixelsdb.pixels.extras.functions;

import org.apache.hadoop.hive.ql.exec.Description;

@Description(name = "max_date", value = "_FUNC_(a, ...) - The latest of the dates, skipping NULLs")
public final class MaxDate extends ExtremeDate {
  @Override
  String name() {
    return "max_date";
  }

  @Override
  boolean wins(int order) {
    return order > 0;
  }
}

package io.pixelsdb.pixels.extras.functions;

import org.apache.hadoop.hive.ql.exec.Description;

@Description(
    name = "min_date",
    value = "_FUNC_(a, ...) - The earliest of the dates, skipping NULLs")
public final class MinDate extends ExtremeDate {
  @Override
  String name() {
    return "min_date";
  }

  @Override
  boolean wins(int order) {
    return order < 0;
  }
}

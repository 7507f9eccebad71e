package io.pixelsdb.pixels.hive.values;

import io.pixelsdb.pixels.format.schema.Type;
import org.apache.hadoop.hive.ql.util.JavaDataModel;

/** Sizes of values in Hive's memory, by the model that Hive plans joins with and ORC reports. */
final class RawDataSize {
  private RawDataSize() {}

  /** The size of a value, without the bytes of text or binary. */
  static long of(Type type) {
    JavaDataModel model = JavaDataModel.get();
    switch (type.kind()) {
      case BIGINT:
      case DOUBLE:
        return model.primitive2();
      case DECIMAL:
        return model.lengthOfDecimal();
      case DATE:
        return model.lengthOfDate();
      case TIMESTAMP:
      case INSTANT:
        return model.lengthOfTimestamp();
      default:
        return type.isText() ? model.lengthForStringOfLength(0) : model.primitive1();
    }
  }
}

package io.pixelsdb.pixels.spark.scan;

import io.pixelsdb.pixels.format.read.ScanMetrics;
import io.pixelsdb.pixels.format.read.ScanMetrics.Metric;
import java.io.IOException;
import java.util.Locale;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.metric.CustomMetric;
import org.apache.spark.sql.connector.metric.CustomSumMetric;
import org.apache.spark.sql.connector.metric.CustomTaskMetric;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.util.Utils;

/** What a scan shows in Spark's SQL tab. */
public final class SqlMetrics {
  private static final String FILES_SKIPPED = "FILES_SKIPPED";

  private record Value(String name, long value) implements CustomTaskMetric {}

  private record Live(Metric metric, ScanMetrics source) implements CustomTaskMetric {
    @Override
    public String name() {
      return metric.name();
    }

    @Override
    public long value() {
      return source.get(metric);
    }
  }

  private SqlMetrics() {}

  static CustomMetric[] declared() {
    return Stream.concat(
            Stream.of(Metric.values())
                .map(
                    metric -> metric == Metric.BYTES_READ ? new Bytes() : new Count(metric.name())),
            Stream.of(new Count(FILES_SKIPPED)))
        .toArray(CustomMetric[]::new);
  }

  /**
   * No task sees a file that planning has ruled out, so its row groups and rows are not counted.
   */
  static CustomTaskMetric[] ofDriver(long filesSkipped) {
    return new CustomTaskMetric[] {new Value(FILES_SKIPPED, filesSkipped)};
  }

  static <T> PartitionReader<T> reporting(PartitionReader<T> reader, ScanMetrics metrics) {
    // Spark asks every 100 rows.
    CustomTaskMetric[] live =
        Stream.of(Metric.values())
            .map(metric -> new Live(metric, metrics))
            .toArray(CustomTaskMetric[]::new);
    return new PartitionReader<>() {
      @Override
      public boolean next() throws IOException {
        return reader.next();
      }

      @Override
      public T get() {
        return reader.get();
      }

      @Override
      public CustomTaskMetric[] currentMetricsValues() {
        return live;
      }

      @Override
      public void close() throws IOException {
        reader.close();
      }
    };
  }

  /** A sum over the tasks. */
  public static class Count extends CustomSumMetric {
    private final String name;

    /** Spark makes an instance of its own to add up the values. */
    public Count() {
      this("");
    }

    Count(String name) {
      this.name = name;
    }

    @Override
    public String name() {
      return name;
    }

    @Override
    public String description() {
      return name.toLowerCase(Locale.ROOT).replace('_', ' ');
    }
  }

  /** A sum that is shown with a unit. */
  public static final class Bytes extends Count {
    public Bytes() {
      super(Metric.BYTES_READ.name());
    }

    @Override
    public String aggregateTaskMetrics(long[] values) {
      return Utils.bytesToString(LongStream.of(values).sum());
    }
  }
}

package io.pixelsdb.pixels.hive.job;

import static java.util.stream.Collectors.toList;

import io.pixelsdb.pixels.format.read.Scan;
import io.pixelsdb.pixels.format.schema.Schema;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A scan, and where its columns stand in the rows that a job sees. */
public final class JobScan {
  /** Whole rows, with each file's own columns. */
  public static final JobScan ALL = new JobScan(Scan.ALL, null, 0);

  private final Scan scan;
  private final @Nullable List<Integer> positions;
  private final int width;

  /** The scan's column i stands at {@code positions.get(i)} of a row with {@code width} columns. */
  public JobScan(Scan scan, @Nullable List<Integer> positions, int width) {
    this.scan = scan;
    this.positions = positions;
    this.width = width;
  }

  public Scan scan() {
    return scan;
  }

  List<Integer> positions(Schema scanned) {
    return positions != null
        ? positions
        : IntStream.range(0, scanned.size()).boxed().collect(toList());
  }

  int width(Schema scanned) {
    return positions != null ? width : scanned.size();
  }
}

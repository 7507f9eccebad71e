package io.pixelsdb.pixels.benchmarks.growth;

import io.pixelsdb.pixels.benchmarks.data.Folders;
import io.pixelsdb.pixels.benchmarks.data.Workbench;
import io.pixelsdb.pixels.benchmarks.growth.Shape.Dimension;
import io.pixelsdb.pixels.benchmarks.measure.Measurement;
import io.pixelsdb.pixels.format.compact.CompactOptions;
import io.pixelsdb.pixels.format.hadoop.Compaction;
import io.pixelsdb.pixels.format.hadoop.HadoopDataFile;
import io.pixelsdb.pixels.format.internal.hadoop.FileSystems;
import io.pixelsdb.pixels.format.internal.table.MergeTask;
import io.pixelsdb.pixels.format.internal.table.TableFiles;
import io.pixelsdb.pixels.format.read.BatchReader;
import io.pixelsdb.pixels.format.read.PixelsReader;
import io.pixelsdb.pixels.format.read.ReadSchema;
import io.pixelsdb.pixels.format.read.Scan;
import io.pixelsdb.pixels.format.schema.Column;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.settings.SettingSource;
import io.pixelsdb.pixels.format.split.FileSlice;
import io.pixelsdb.pixels.format.split.Split;
import io.pixelsdb.pixels.format.split.SplitPlanner;
import io.pixelsdb.pixels.format.vector.Batch;
import io.pixelsdb.pixels.format.write.WriteOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;

/** The growth of the work that both engines leave to the core. */
public final class LibraryGrowth {
  private static final Map<Dimension, Shape> BASES =
      new EnumMap<>(
          Map.of(
              Dimension.ROWS, new Shape(250_000, 8, 4, 1),
              Dimension.COLUMNS, new Shape(500, 1000, 4, 1),
              Dimension.FILES, new Shape(100, 8, 500, 1),
              Dimension.PARTITIONS, new Shape(100, 8, 4, 20)));

  private static final String TABLE_NAME = "bench.growth";
  private static final int MAX_RUNS = 2;

  private final Configuration conf = new Configuration();
  private final Shape shape;
  private final Path folder;
  private final org.apache.hadoop.fs.Path table;

  private LibraryGrowth(Shape shape, Path folder) {
    this.shape = shape;
    this.folder = folder;
    this.table = new org.apache.hadoop.fs.Path(folder.toUri());
  }

  public static List<Measurement> run(Workbench workbench) throws IOException {
    Path folder = workbench.directory().resolve("growth");
    int runs = Math.min(MAX_RUNS, workbench.rounds());
    List<Measurement> results = new ArrayList<>();
    for (Map.Entry<Dimension, Shape> base : BASES.entrySet()) {
      Dimension dimension = base.getKey();
      if (workbench.includes(dimension.label())) {
        Shape small = base.getValue().scaled(workbench.scale());
        List<Measurement> unused =
            new LibraryGrowth(small, folder).measure(dimension.label(), 1, runs);
        // After that warm-up the larger one goes first, so that the JIT cannot flatter the ratio.
        for (int factor : List.of(Shape.FACTOR, 1)) {
          Workbench.progress("Timing " + factor + "x the " + dimension.label());
          results.addAll(
              new LibraryGrowth(small.times(factor, dimension), folder)
                  .measure(dimension.label(), factor, runs));
        }
      }
    }
    Folders.delete(folder);
    results.sort(Comparator.comparing(Measurement::contender, Probe.CELL_ORDER));
    return results;
  }

  private List<Measurement> measure(String dimension, int factor, int runs) throws IOException {
    Scan whole = scanAs(shape.schema());
    Scan altered = scanAs(withColumnsRenamedAndAdded());
    Map<String, Probe.Work> works = new LinkedHashMap<>();
    works.put("write", () -> shape.write(folder, WriteOptions.DEFAULTS.forTable(TABLE_NAME)));
    works.put("planning", () -> plan(whole));
    works.put("scan", () -> scan(whole));
    if (dimension.equals(Dimension.COLUMNS.label())) {
      works.put("scan after ALTER", () -> scan(altered));
    }
    works.put("compaction", this::compact);

    List<Measurement> results = new ArrayList<>();
    for (Map.Entry<String, Probe.Work> work : works.entrySet()) {
      String name = dimension + ": " + work.getKey();
      Probe.Work reset = work.getKey().equals("write") ? () -> Folders.delete(folder) : () -> {};
      double millis = Probe.millis(runs, reset, work.getValue());
      reset.run();
      results.add(Probe.cell(name, factor, "ms", millis));
      double allocated = Probe.allocatedMegabytes();
      results.add(Probe.cell(name, factor, "MB", Probe.heapMegabytes(millis, work.getValue())));
      results.add(Probe.cell(name, factor, "allocated", Probe.allocatedMegabytes() - allocated));
    }
    return results;
  }

  private static Scan scanAs(Schema columns) {
    return Scan.ALL.as(ReadSchema.ofTable(columns, TABLE_NAME, SettingSource.DEFAULTS));
  }

  /** Matching these to a file's takes the most looking up. */
  private Schema withColumnsRenamedAndAdded() {
    Schema stored = shape.schema();
    return Schema.of(
        IntStream.range(0, stored.size() * 3 / 2)
            .mapToObj(i ->
                i < stored.size() / 2
                    ? stored.column(i)
                    : Column.of("new" + i, stored.type(i % stored.size())))
            .toList());
  }

  private List<Split<HadoopDataFile>> plan(Scan scan) throws IOException {
    List<HadoopDataFile> files = new ArrayList<>();
    FileSystems fileSystems = new FileSystems(conf);
    for (FileStatus file : TableFiles.list(table, conf)) {
      files.add(new HadoopDataFile(file, fileSystems));
    }
    return new SplitPlanner(128 << 20, 2).plan(files, scan);
  }

  /** Plans, and decodes all columns of each split in turn. */
  private void scan(Scan scan) throws IOException {
    long rows = 0;
    for (Split<HadoopDataFile> split : plan(scan)) {
      for (FileSlice<HadoopDataFile> slice : split.slices()) {
        try (PixelsReader reader = PixelsReader.open(slice.file().open())) {
          BatchReader batches = reader.batches(scan.inRange(slice.start(), slice.length()));
          for (Batch batch = batches.newBatch(); batches.next(batch); ) {
            rows += batch.size();
          }
        }
      }
    }
    Probe.check(rows, shape.rowCount());
  }

  /** Plans and writes the merged files. It leaves out publishing them, which mostly waits. */
  private void compact() throws IOException {
    long rows = 0;
    for (MergeTask task :
        Compaction.plan(
                List.of(table),
                conf,
                CompactOptions.from(Map.of("pixels.compact.target.size", "4g")::get))
            .tasks()) {
      task.run(conf);
      rows += task.merge.rowCount();
      Folders.delete(Path.of(task.newScratch().getParent().toUri()));
    }
    Probe.check(rows, shape.rowCount());
  }
}

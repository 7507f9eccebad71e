package io.pixelsdb.pixels.api.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.pixelsdb.pixels.format.hadoop.HadoopFiles;
import io.pixelsdb.pixels.format.internal.table.TableFiles;
import io.pixelsdb.pixels.format.read.BatchReader;
import io.pixelsdb.pixels.format.read.PixelsReader;
import io.pixelsdb.pixels.format.read.Scan;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.vector.Batch;
import io.pixelsdb.pixels.format.write.PixelsWriter;
import io.pixelsdb.pixels.format.write.WriteOptions;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.PathFilter;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a job of either MapReduce API can do. A subclass runs the job, on the local runner. */
abstract class JobContract {
  private static final String SCHEMA =
      "struct<id:bigint,flag:boolean,tiny:tinyint,small:smallint,i:int,f:float,d:double,wide:decimal(38,10),s:string,bin:binary,day:date,wall:timestamp>";
  private static final int ROWS = 2500;

  @TempDir Path directory;
  final Configuration conf = new Configuration();

  /** Shuffles the rows of the input to two reducers, which write them. Returns whether it did. */
  abstract boolean copy(String input, String output) throws Exception;

  @BeforeEach
  final void configure() {
    conf.set("hadoop.tmp.dir", directory.resolve("hadoop").toString());
    conf.set("mapreduce.jobtracker.staging.root.dir", directory.resolve("staging").toString());
    conf.setInt("mapreduce.client.completion.pollinterval", 20);
    conf.setInt("mapreduce.client.progressmonitor.pollinterval", 20);
    conf.setInt("mapreduce.task.io.sort.mb", 4);
    conf.set("pixels.mapred.output.schema", SCHEMA);
  }

  @Test
  final void aJobCopiesEveryValueThroughAShuffle() throws Exception {
    write("in-1/a", 0, ROWS - 2);
    write("in-1/HIVE_UNION_SUBDIR_1/000000_0", ROWS - 2, ROWS - 1);
    write("in-2/c", ROWS - 1, ROWS);
    write("in-2/no-rows", 0, 0);
    write("in-2/_hidden", 0, 1);
    Files.createFile(directory.resolve("in-2/no-bytes"));
    // Several splits for the large file.
    conf.setLong(
        "mapreduce.input.fileinputformat.split.maxsize",
        Files.size(directory.resolve("in-1/a")) / 2);

    assertThat(copy(path("in-*"), path("out"))).isTrue();

    assertThat(read("out"))
        .containsExactlyInAnyOrderElementsOf(
            IntStream.range(0, ROWS).mapToObj(id -> Arrays.deepToString(row(id))).toList());
  }

  @Test
  final void aPathFilterKeepsFilesOut() throws Exception {
    write("in/a", 0, 1);
    write("in/b.old", 1, 2);
    conf.setClass("mapreduce.input.pathFilter.class", NotOld.class, PathFilter.class);

    assertThat(copy(path("in"), path("out"))).isTrue();
    assertThat(read("out")).containsExactly(Arrays.deepToString(row(0)));
  }

  static final class NotOld implements PathFilter {
    @Override
    public boolean accept(org.apache.hadoop.fs.Path path) {
      return !path.getName().endsWith(".old");
    }
  }

  @Test
  final void aJobWithoutASchemaIsNotSubmitted() throws Exception {
    write("in/a", 0, 1);
    conf.unset("pixels.mapred.output.schema");

    assertThat(catchThrowable(() -> copy(path("in"), path("out"))))
        .hasMessageContaining("pixels.mapred.output.schema");
    assertThat(directory.resolve("out")).doesNotExist();
  }

  @Test
  final void aMissingInputIsNamed() {
    assertThat(catchThrowable(() -> copy(path("absent"), path("out"))))
        .hasMessageContaining("absent");
  }

  @Test
  final void aRowThatDoesNotFitFailsTheJobAndLeavesNoFile() throws Exception {
    write("in/a", 0, 10);
    conf.set("pixels.mapred.output.schema", SCHEMA.replace("i:int", "i:tinyint"));

    assertThat(copy(path("in"), path("out"))).isFalse();
    assertThat(read("out")).isEmpty();
  }

  static Object[] row(long id) {
    if (id % 3 == 1) {
      return Arrays.copyOf(new Object[] {id}, 12);
    }
    return new Object[] {
      id,
      id % 2 == 0,
      Byte.MIN_VALUE,
      Short.MAX_VALUE,
      Integer.MIN_VALUE,
      Float.NaN,
      -1.0 / (double) id,
      new BigDecimal("-9999999999999999999999999999.9999999999"),
      "żółw 🚀 " + id,
      new byte[] {0, -1, (byte) id},
      LocalDate.of(1582, 10, 10),
      LocalDateTime.of(2023, 3, 12, 2, 30, 0, 1000)
    };
  }

  final String path(String name) {
    return directory.resolve(name).toString();
  }

  final void write(String name, int from, int to) throws IOException {
    Path file = directory.resolve(name);
    Files.createDirectories(file.getParent());
    Map<String, String> settings =
        Map.of("pixels.row.index.stride", "100", "pixels.stripe.size", "8k");
    PixelsWriter writer =
        PixelsWriter.create(
            HadoopFiles.createForTask(
                new org.apache.hadoop.fs.Path(file.toString()), conf, settings::get),
            Schema.parse(SCHEMA),
            WriteOptions.from(settings::get));
    for (int id = from; id < to; id++) {
      writer.writeRow(row(id));
    }
    writer.commit();
  }

  final List<String> read(String name) throws IOException {
    List<String> rows = new ArrayList<>();
    for (FileStatus file :
        TableFiles.listAll(List.of(new org.apache.hadoop.fs.Path(path(name))), conf).get(0)) {
      try (PixelsReader reader = PixelsReader.open(HadoopFiles.open(file.getPath(), conf))) {
        BatchReader batches = reader.batches(Scan.ALL);
        Batch batch = batches.newBatch();
        while (batches.next(batch)) {
          for (int row = 0; row < batch.size(); row++) {
            Object[] values = new Object[batch.columnCount()];
            for (int column = 0; column < values.length; column++) {
              values[column] = batch.vector(column).get(row);
            }
            rows.add(Arrays.deepToString(values));
          }
        }
      }
    }
    return rows;
  }
}

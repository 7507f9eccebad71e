package io.pixelsdb.pixels.spark.files;

import io.pixelsdb.pixels.format.error.CorruptFileException;
import io.pixelsdb.pixels.format.hadoop.HadoopDataFile;
import io.pixelsdb.pixels.format.internal.table.WriteManifest;
import io.pixelsdb.pixels.format.internal.work.Parallel;
import io.pixelsdb.pixels.format.read.PixelsReader;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.schema.SchemaMerger;
import io.pixelsdb.pixels.spark.interop.Scalas;
import io.pixelsdb.pixels.spark.scan.SourceOptions;
import io.pixelsdb.pixels.spark.values.SparkTypes;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.spark.sql.catalyst.FileSourceOptions;
import org.apache.spark.sql.types.StructType;
import scala.Option;

/**
 * Finds the columns of some files: those of the first or, with {@code mergeSchema}, those of all.
 */
final class SchemaInference {
  private SchemaInference() {}

  static Option<StructType> infer(List<FileStatus> files, SourceOptions options) {
    boolean merges = Boolean.parseBoolean(options.get("mergeSchema"));
    FileSourceOptions tolerance = options.fileSourceOptions();
    Configuration conf = options.newHadoopConf();
    try {
      // Mostly only the first is needed, so they are not sorted.
      Queue<Map.Entry<String, FileStatus>> candidates =
          new PriorityQueue<>(Map.Entry.comparingByKey());
      committed(files, conf).stream()
          .filter(file -> file.getLen() > 0)
          .forEach(file -> candidates.add(Map.entry(file.getPath().toUri().getPath(), file)));
      SchemaMerger merger = new SchemaMerger(options.sqlConf().caseSensitiveAnalysis());
      // A bounded number at a time, so that the schemas of all files are never held together.
      int step = merges ? 256 : 1;
      while (!candidates.isEmpty() && (merges || merger.schema().size() == 0)) {
        List<HadoopDataFile> some = new ArrayList<>();
        while (!candidates.isEmpty() && some.size() < step) {
          some.add(new HadoopDataFile(candidates.remove().getValue(), conf));
        }
        List<Optional<Schema>> schemas = Parallel.map(some, file -> schemaOf(file, tolerance));
        for (int i = 0; i < some.size(); i++) {
          merger.add(some.get(i).status().getPath().toString(), schemas.get(i).orElse(Schema.of()));
        }
      }
      return merger.schema().size() == 0
          ? Option.empty()
          : Option.apply(SparkTypes.toSpark(merger.schema()));
    } catch (IOException e) {
      throw Scalas.raise(e);
    }
  }

  /** Spark's own listing may have the files of an unfinished write, and then has its manifests. */
  private static List<FileStatus> committed(List<FileStatus> files, Configuration conf)
      throws IOException {
    Set<FileStatus> hidden = new HashSet<>();
    for (FileStatus file : files) {
      if (WriteManifest.isManifest(file)) {
        hidden.add(file);
        hidden.addAll(WriteManifest.hiddenIn(file.getPath().getParent(), conf));
      }
    }
    return files.stream().filter(file -> !hidden.contains(file)).toList();
  }

  private static Optional<Schema> schemaOf(HadoopDataFile file, FileSourceOptions tolerance)
      throws IOException {
    try (PixelsReader reader = PixelsReader.open(file.open())) {
      return Optional.of(reader.schema());
    } catch (CorruptFileException | FileNotFoundException e) {
      if (e instanceof CorruptFileException
          ? tolerance.ignoreCorruptFiles()
          : tolerance.ignoreMissingFiles()) {
        return Optional.empty();
      }
      throw e;
    }
  }
}

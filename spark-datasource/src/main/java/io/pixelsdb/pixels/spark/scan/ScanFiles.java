package io.pixelsdb.pixels.spark.scan;

import io.pixelsdb.pixels.spark.interop.Scalas;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.InSet;
import org.apache.spark.sql.execution.datasources.FileStatusWithMetadata;
import org.apache.spark.sql.execution.datasources.PartitionDirectory;
import org.jspecify.annotations.Nullable;

/** The files of the partitions that a scan reads. They are listed once, on first use. */
final class ScanFiles {
  private final ScanSource source;
  private final List<Expression> partitionPredicates;
  private @Nullable Configuration hadoopConf;
  private @Nullable List<PartitionDirectory> directories;

  ScanFiles(ScanSource source, List<Expression> partitionPredicates) {
    this.source = source;
    this.partitionPredicates = List.copyOf(partitionPredicates);
  }

  List<Expression> partitionPredicates() {
    return partitionPredicates;
  }

  synchronized Configuration hadoopConf() {
    if (hadoopConf == null) {
      hadoopConf = source.options().newHadoopConf();
    }
    return hadoopConf;
  }

  synchronized List<PartitionDirectory> directories() {
    if (directories == null) {
      directories =
          Scalas.toList(
              source.files().listFiles(Scalas.toSeq(partitionPredicates), Scalas.toSeq(List.of())));
    }
    return directories;
  }

  static List<FileStatus> filesOf(PartitionDirectory directory) {
    return Scalas.<FileStatusWithMetadata>toList(directory.files()).stream()
        .map(FileStatusWithMetadata::fileStatus)
        .toList();
  }

  Optional<FileStatus> largest() {
    return directories().stream()
        .flatMap(directory -> filesOf(directory).stream())
        .max(Comparator.comparingLong(FileStatus::getLen));
  }

  /** Keeps only the partitions in which the column has one of these Catalyst values. */
  synchronized void retain(String column, List<Object> values) {
    int index = source.partitionSchema().fieldIndex(column);
    // Spark's own test, which knows about collations.
    InSet test =
        new InSet(
            new BoundReference(index, source.partitionSchema().fields()[index].dataType(), true),
            Scalas.toSeq(values).toSet());
    boolean keepsNull = values.stream().anyMatch(Objects::isNull);
    directories =
        directories().stream()
            .filter(directory ->
                directory.values().isNullAt(index)
                    ? keepsNull
                    : Objects.equals(test.eval(directory.values()), true))
            .toList();
  }
}

package io.pixelsdb.pixels.spark.stream;

import static java.util.Objects.requireNonNull;

import io.pixelsdb.pixels.format.internal.table.TableFiles;
import io.pixelsdb.pixels.spark.interop.CaseClasses;
import io.pixelsdb.pixels.spark.interop.Scalas;
import io.pixelsdb.pixels.spark.scan.SourceOptions;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.ClassUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SQLContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.execution.datasources.DataSource;
import org.apache.spark.sql.execution.datasources.DataSourceUtils;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.streaming.Source;
import org.apache.spark.sql.sources.StreamSourceProvider;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.Tuple2;

/** Spark's file source, with a look at the table or directory whenever it seeks new files. */
public final class WatchedSource implements StreamSourceProvider {
  static final String RECURSIVE = "recursiveFileLookup";

  private static final String GLOB_FILTER = "pathGlobFilter";
  private static final String PARTITION_COLUMNS = "pixels.internal.partition.columns";

  static boolean provides(DataSource source) {
    return source.className().equals(WatchedSource.class.getName());
  }

  static DataSource around(DataSource files) {
    Map<String, String> options = Scalas.toMap(files.options());
    // Spark's source would take the manifest of a write for a new file.
    if (!new CaseInsensitiveStringMap(options).containsKey(GLOB_FILTER)) {
      options.put(GLOB_FILTER, "[!_]*");
    }
    options.put(
        PARTITION_COLUMNS,
        DataSourceUtils.encodePartitioningColumns(files.sourceInfo().partitionColumns()));
    return CaseClasses.copy(
        files,
        Map.of(
            "className", WatchedSource.class.getName(),
            "userSpecifiedSchema", Option.apply(files.sourceInfo().schema()),
            "options", Scalas.toScala(options)));
  }

  @Override
  public Tuple2<String, StructType> sourceSchema(
      SQLContext context,
      Option<StructType> schema,
      String provider,
      scala.collection.immutable.Map<String, String> options) {
    return new Tuple2<>(SourceOptions.FORMAT_NAME, schema.get());
  }

  @Override
  public Source createSource(
      SQLContext context,
      String checkpoint,
      Option<StructType> schema,
      String provider,
      scala.collection.immutable.Map<String, String> options) {
    DataSource files =
        CaseClasses.create(
            DataSource.class,
            Map.of(
                "sparkSession",
                context.sparkSession(),
                "className",
                SourceOptions.FORMAT_NAME,
                "userSpecifiedSchema",
                schema,
                "partitionColumns",
                DataSourceUtils.decodePartitioningColumns(options.apply(PARTITION_COLUMNS)),
                "options",
                options));
    Watcher watcher = new Watcher(context.sparkSession(), files, checkpoint);
    // A proxy, since the file source's interfaces differ between releases.
    Class<?> type = watcher.source.getClass();
    return (Source)
        Proxy.newProxyInstance(
            type.getClassLoader(),
            ClassUtils.getAllInterfaces(type).toArray(Class<?>[]::new),
            watcher);
  }

  private static final class Watcher implements InvocationHandler {
    private static final List<String> SEEKS_FILES =
        List.of("latestOffset", "prepareForTriggerAvailableNow");

    private final DataSource files;
    private final String checkpoint;
    private final Path directory;
    private final Configuration conf;
    private final Optional<TableWatch> table;
    private final CompactionWatch compactions;
    private volatile Source source;
    private boolean awaitsUnionFolders;

    Watcher(SparkSession session, DataSource files, String checkpoint) {
      Map<String, String> options = Scalas.toMap(files.options());
      CaseInsensitiveStringMap given = new CaseInsensitiveStringMap(options);
      this.files = files;
      this.checkpoint = checkpoint;
      this.directory = new Path(given.get("path"));
      this.conf = new SourceOptions(session, options).newHadoopConf();
      try {
        this.compactions = new CompactionWatch(new Path(checkpoint), directory, conf);
      } catch (IOException e) {
        throw Scalas.raise(e);
      }
      this.source = files.createSource(checkpoint);
      this.table =
          Optional.ofNullable(given.get(SourceOptions.TABLE_NAME))
              .map(name -> name.split("\\.", 2))
              .map(name ->
                  new TableWatch(
                      session, new TableIdentifier(name[1], Option.apply(name[0])), directory));
      this.awaitsUnionFolders = !given.containsKey(RECURSIVE) && files.partitionColumns().isEmpty();
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public @Nullable Object invoke(Object proxy, Method method, Object[] arguments)
        throws Throwable {
      if (method.getName().equals("equals")) {
        return proxy == arguments[0];
      } else if (method.getName().equals("hashCode")) {
        return System.identityHashCode(proxy);
      } else if (SEEKS_FILES.contains(method.getName())) {
        table.ifPresent(TableWatch::checkIfDue);
        followUnionFolders();
        // This trigger fixes its files now.
        awaitsUnionFolders &= method.getName().equals("latestOffset");
      }
      try {
        Object result = method.invoke(source, arguments);
        if (result instanceof Dataset<?> batch) {
          List<Path> taken = filesOf(batch);
          compactions.check(taken);
          if (UnfinishedWrites.await(taken, conf)) {
            // Without the files of a write that was undone.
            return method.invoke(source, arguments);
          }
        }
        return result;
      } catch (InvocationTargetException e) {
        throw requireNonNull(e.getCause());
      }
    }

    private static List<Path> filesOf(Dataset<?> batch) {
      return batch.queryExecution().logical() instanceof LogicalRelation relation
              && relation.relation() instanceof HadoopFsRelation found
          ? Stream.of(found.inputFiles()).map(name -> new Path(URI.create(name))).toList()
          : List.of();
    }

    /**
     * Only below a partition does Spark look into sub-directories of its own accord. Asking it to
     * from the start would hide partitions that appear later. The new source resumes from the
     * checkpoint, as after a restart.
     */
    private void followUnionFolders() throws IOException {
      if (!awaitsUnionFolders) {
        return;
      }
      FileStatus[] found =
          directory
              .getFileSystem(conf)
              .globStatus(new Path(directory, TableFiles.UNION_DIRECTORY + "*"));
      if (found != null && found.length > 0) {
        Map<String, String> options = Scalas.toMap(files.options());
        options.put(RECURSIVE, "true");
        source.stop();
        source =
            CaseClasses.copy(files, Map.of("options", Scalas.toScala(options)))
                .createSource(checkpoint);
        awaitsUnionFolders = false;
      }
    }
  }
}

package io.pixelsdb.pixels.spark.files;

import io.pixelsdb.pixels.format.hadoop.HadoopFiles;
import io.pixelsdb.pixels.format.internal.table.TableFiles;
import io.pixelsdb.pixels.format.io.OutputFile;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.settings.Settings;
import io.pixelsdb.pixels.format.write.PixelsWriter;
import io.pixelsdb.pixels.format.write.WriteOptions;
import io.pixelsdb.pixels.spark.interop.Scalas;
import io.pixelsdb.pixels.spark.scan.SourceOptions;
import io.pixelsdb.pixels.spark.values.InternalRowEncoder;
import io.pixelsdb.pixels.spark.values.SparkTypes;
import java.io.IOException;
import java.util.HashMap;
import java.util.Objects;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.OutputWriter;
import org.apache.spark.sql.execution.datasources.OutputWriterFactory;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Makes the writer of each file. Settings are checked on the driver, before any task starts. */
final class PixelsWriterFactory extends OutputWriterFactory {
  private static final long serialVersionUID = 1L;

  private final Schema schema;
  private final @Nullable String tableName;
  private final String tag;
  private final HashMap<String, String> settings = new HashMap<>();

  PixelsWriterFactory(StructType dataSchema, SourceOptions options) {
    String tableSchema = options.get(SourceOptions.TABLE_SCHEMA);
    this.schema = tableSchema == null ? SparkTypes.ofFrame(dataSchema) : Schema.parse(tableSchema);
    this.tableName = options.get(SourceOptions.TABLE_NAME);
    this.tag = Objects.requireNonNullElse(options.get(PixelsFileFormat.FILE_TAG), "");
    PixelsWriter.checkWritable(schema);
    Settings.validate(options);
    Settings.ALL.forEach(setting -> settings.put(setting.key(), options.get(setting.key())));
  }

  @Override
  public String getFileExtension(TaskAttemptContext task) {
    return tag + TableFiles.EXTENSION;
  }

  @Override
  public OutputWriter newInstance(String path, StructType dataSchema, TaskAttemptContext task) {
    WriteOptions options = WriteOptions.from(settings::get);
    try {
      OutputFile file =
          HadoopFiles.createForTask(new Path(path), task.getConfiguration(), settings::get);
      return new RowWriter(
          path,
          PixelsWriter.create(
              file, schema, tableName == null ? options : options.forTable(tableName)),
          new InternalRowEncoder(schema));
    } catch (IOException e) {
      throw Scalas.raise(e);
    }
  }

  private static final class RowWriter extends OutputWriter {
    private final String path;
    private final PixelsWriter writer;
    private final InternalRowEncoder encoder;

    RowWriter(String path, PixelsWriter writer, InternalRowEncoder encoder) {
      this.path = path;
      this.writer = writer;
      this.encoder = encoder;
    }

    @Override
    public void write(InternalRow row) {
      try {
        writer.write(row, encoder);
      } catch (IOException e) {
        throw Scalas.raise(e);
      }
    }

    /** Spark also calls this for a task that failed, and then has its committer remove the file. */
    @Override
    public void close() {
      try {
        writer.commit();
      } catch (IOException e) {
        throw Scalas.raise(e);
      }
    }

    @Override
    public String path() {
      return path;
    }
  }
}

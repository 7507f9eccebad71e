package io.pixelsdb.pixels.hive.job;

import io.pixelsdb.pixels.format.hadoop.HadoopFiles;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.settings.Settings;
import io.pixelsdb.pixels.format.write.PixelsWriter;
import io.pixelsdb.pixels.format.write.WriteOptions;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Writes the rows of a MapReduce task. */
public final class JobOutput {
  private final PixelsWriter writer;

  public JobOutput(Path path, Configuration conf) throws IOException {
    Schema schema = checkSettings(conf);
    writer =
        PixelsWriter.create(
            HadoopFiles.createForTask(path, conf, conf::get), schema, WriteOptions.from(conf::get));
  }

  /** Returns the job's output schema, after refusing what would fail in every task. */
  public static Schema checkSettings(Configuration conf) {
    Settings.validate(conf::get);
    Schema schema = Settings.MAPRED_OUTPUT_SCHEMA.get(conf::get);
    PixelsWriter.checkWritable(schema);
    return schema;
  }

  public void write(PixelsRow row) throws IOException {
    writer.writeRow(row.values().toArray());
  }

  public void close() throws IOException {
    writer.commit();
  }
}

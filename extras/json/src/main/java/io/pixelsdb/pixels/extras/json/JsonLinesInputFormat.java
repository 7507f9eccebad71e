package io.pixelsdb.pixels.extras.json;

import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.TextInputFormat;

/** Hadoop's text format without blank lines, which a SerDe cannot skip. */
public final class JsonLinesInputFormat extends TextInputFormat {
  @Override
  public RecordReader<LongWritable, Text> getRecordReader(
      InputSplit split, JobConf job, Reporter reporter) throws IOException {
    RecordReader<LongWritable, Text> lines = super.getRecordReader(split, job, reporter);
    return new RecordReader<LongWritable, Text>() {
      @Override
      public boolean next(LongWritable offset, Text line) throws IOException {
        while (lines.next(offset, line)) {
          if (!Line.isBlank(line.getBytes(), line.getLength())) {
            return true;
          }
        }
        return false;
      }

      @Override
      public LongWritable createKey() {
        return lines.createKey();
      }

      @Override
      public Text createValue() {
        return lines.createValue();
      }

      @Override
      public long getPos() throws IOException {
        return lines.getPos();
      }

      @Override
      public float getProgress() throws IOException {
        return lines.getProgress();
      }

      @Override
      public void close() throws IOException {
        lines.close();
      }
    };
  }
}

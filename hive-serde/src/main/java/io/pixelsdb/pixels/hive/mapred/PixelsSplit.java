package io.pixelsdb.pixels.hive.mapred;

import io.pixelsdb.pixels.format.hadoop.HadoopDataFile;
import io.pixelsdb.pixels.format.hadoop.HadoopFiles;
import io.pixelsdb.pixels.format.io.InputFile;
import io.pixelsdb.pixels.format.split.FileSlice;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.io.ColumnarSplit;
import org.apache.hadoop.mapred.FileSplit;

/** A range of a file, with the bytes that the query will read from it. */
public final class PixelsSplit extends FileSplit implements ColumnarSplit {
  private long scanBytes;
  private long fileLength;

  /** For deserialization. */
  public PixelsSplit() {}

  private PixelsSplit(FileSlice<HadoopDataFile> slice, String[] hosts) {
    super(slice.file().status().getPath(), slice.start(), slice.length(), hosts);
    this.scanBytes = slice.scanBytes();
    this.fileLength = slice.file().length();
  }

  @SuppressWarnings("ReferenceEquality")
  static FileSplit of(FileSlice<HadoopDataFile> slice) {
    String[] hosts = slice.hosts().toArray(new String[0]);
    // Tez looks a split's class up beside its own, where a jar from ADD JAR may not be.
    return PixelsSplit.class.getClassLoader() == FileSplit.class.getClassLoader()
        ? new PixelsSplit(slice, hosts)
        : new FileSplit(slice.file().status().getPath(), slice.start(), slice.length(), hosts);
  }

  /** With the planned length, a file that was since replaced fails instead of losing rows. */
  static InputFile open(FileSplit split, Configuration conf) throws IOException {
    return split instanceof PixelsSplit
        ? HadoopFiles.open(split.getPath(), ((PixelsSplit) split).fileLength, conf)
        : HadoopFiles.open(split.getPath(), conf);
  }

  @Override
  public long getColumnarProjectionSize() {
    return Math.max(1, scanBytes);
  }

  @Override
  public void write(DataOutput out) throws IOException {
    super.write(out);
    out.writeLong(scanBytes);
    out.writeLong(fileLength);
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    super.readFields(in);
    scanBytes = in.readLong();
    fileLength = in.readLong();
  }
}

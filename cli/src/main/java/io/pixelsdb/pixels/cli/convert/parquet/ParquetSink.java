package io.pixelsdb.pixels.cli.convert.parquet;

import io.pixelsdb.pixels.cli.files.BatchSink;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.vector.Batch;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.DelegatingPositionOutputStream;
import org.apache.parquet.io.PositionOutputStream;
import org.jspecify.annotations.Nullable;

/** Writes a Parquet file. */
public final class ParquetSink implements BatchSink {
  /** Parquet counts only a fraction of a dictionary's memory, and each column has one. */
  private static final int MAX_DICTIONARIES = 1024;

  private static final int ALL_DICTIONARIES_BYTES = 32 << 20;

  private final ParquetRows rows;
  private final ParquetWriter<Integer> writer;

  /** Takes a codec as {@code pixels.compression} names it, or null for Snappy. */
  public ParquetSink(OutputStream out, Schema schema, @Nullable String codec) throws IOException {
    int columns = schema.tree().size();
    this.rows = new ParquetRows(schema);
    this.writer =
        new Builder(file(out), rows)
            .withConf(new Configuration(false))
            // By default it takes 100 rows, however large, before it looks at its memory.
            .withMinRowCountForPageSizeCheck(1)
            .withDictionaryEncoding(columns <= MAX_DICTIONARIES)
            .withDictionaryPageSize(
                Math.min(ParquetWriter.DEFAULT_PAGE_SIZE, ALL_DICTIONARIES_BYTES / columns))
            .withCompressionCodec(
                switch (codec == null ? "" : codec) {
                  case "none" -> CompressionCodecName.UNCOMPRESSED;
                  case "lz4" -> CompressionCodecName.LZ4_RAW;
                  case "zstd" -> CompressionCodecName.ZSTD;
                  default -> CompressionCodecName.SNAPPY;
                })
            .build();
  }

  @Override
  public void write(Batch batch) throws IOException {
    rows.setBatch(batch);
    for (int row = 0; row < batch.size(); row++) {
      writer.write(row);
    }
  }

  @Override
  public void close() throws IOException {
    writer.close();
  }

  private static org.apache.parquet.io.OutputFile file(OutputStream out) {
    org.apache.hadoop.fs.FSDataOutputStream counted =
        new org.apache.hadoop.fs.FSDataOutputStream(out, null);
    return new org.apache.parquet.io.OutputFile() {
      @Override
      public PositionOutputStream create(long blockSizeHint) {
        return new DelegatingPositionOutputStream(counted) {
          @Override
          public long getPos() {
            return counted.getPos();
          }
        };
      }

      @Override
      public PositionOutputStream createOrOverwrite(long blockSizeHint) {
        return create(blockSizeHint);
      }

      @Override
      public boolean supportsBlockSize() {
        return false;
      }

      @Override
      public long defaultBlockSize() {
        return 0;
      }
    };
  }

  private static final class Builder extends ParquetWriter.Builder<Integer, Builder> {
    private final ParquetRows rows;

    Builder(org.apache.parquet.io.OutputFile file, ParquetRows rows) {
      super(file);
      this.rows = rows;
    }

    @Override
    protected Builder self() {
      return this;
    }

    @Override
    @SuppressWarnings("deprecation") // It is abstract all the same.
    protected WriteSupport<Integer> getWriteSupport(Configuration conf) {
      return rows;
    }
  }
}

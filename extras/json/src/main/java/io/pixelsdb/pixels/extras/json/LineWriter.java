package io.pixelsdb.pixels.extras.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import io.pixelsdb.pixels.extras.common.SqlClock;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/** Turns rows into lines. It is of no more use after a failure. */
final class LineWriter {
  private static final JsonFactory JSON =
      new JsonFactoryBuilder()
          .rootValueSeparator((String) null)
          .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
          .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
          .build();

  private final ObjectInspector columns;
  private final ValueWriters writers;
  private final DataOutputBuffer buffer = new DataOutputBuffer();
  private final JsonGenerator json;
  private final Text line = new Text();
  private @Nullable ObjectInspector rowInspector;
  private ValueWriters.@Nullable Writer rowWriter;

  LineWriter(ObjectInspector columns, SqlClock clock) throws IOException {
    this.columns = columns;
    this.json = JSON.createGenerator((OutputStream) buffer);
    this.writers = new ValueWriters(json, clock);
  }

  /** The result is overwritten by the next call. */
  @SuppressWarnings("ReferenceEquality")
  Text write(Object row, ObjectInspector inspector) throws IOException {
    if (rowWriter == null || inspector != rowInspector) {
      rowInspector = inspector;
      rowWriter = writers.of(inspector, columns);
    }
    buffer.reset();
    try {
      rowWriter.write(row);
    } catch (MisfitException e) {
      throw new IOException(
          "Field '" + FieldPath.of(json.getOutputContext()) + "': " + e.getMessage(), e);
    }
    json.flush();
    line.set(buffer.getData(), 0, buffer.getLength());
    return line;
  }
}

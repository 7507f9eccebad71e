package io.pixelsdb.pixels.extras.json;

import static java.util.Objects.requireNonNull;

import io.pixelsdb.pixels.extras.common.Excerpt;
import io.pixelsdb.pixels.extras.common.SqlClock;
import io.pixelsdb.pixels.extras.common.TableSerDe;
import io.pixelsdb.pixels.format.settings.SettingSource;
import io.pixelsdb.pixels.hive.plan.TableScans;
import io.pixelsdb.pixels.hive.values.HiveColumns;
import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.SerDeStats;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.io.BinaryComparable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/** Maps lines that each hold a JSON object to a table's columns, by name. */
public final class JsonSerDe extends TableSerDe {
  private static final String IGNORE_ERRORS = "errors.ignore";

  private final SerDeStats statistics = new SerDeStats();
  private @Nullable Configuration conf;
  private SettingSource settings = key -> null;
  private SqlClock clock = SqlClock.of(null);
  private boolean ignoresErrors;
  private @Nullable LineReader reader;
  private @Nullable LineWriter writer;

  @Override
  protected void configure(@Nullable Configuration conf, SettingSource settings, SqlClock clock) {
    this.conf = conf;
    this.settings = settings;
    this.clock = clock;
    reader = null;
    writer = null;
    if (HiveColumns.isNewTable(settings)) {
      ignoresErrors = ignoresErrors(settings);
      TimestampFormats unused = new TimestampFormats(settings);
    }
  }

  @Override
  public Object deserialize(Writable row) throws SerDeException {
    if (!(row instanceof BinaryComparable)) {
      throw new SerDeException(
          "JsonSerDe needs lines of text, but was given a " + row.getClass().getName());
    }
    if (reader == null) {
      reader = newReader();
    }
    BinaryComparable line = (BinaryComparable) row;
    statistics.setRawDataSize(line.getLength());
    try {
      return reader.read(line.getBytes(), line.getLength());
    } catch (IOException e) {
      if (ignoresErrors) {
        return Arrays.asList(new Object[getObjectInspector().getAllStructFieldRefs().size()]);
      }
      Text text = new Text();
      text.set(line.getBytes(), 0, line.getLength());
      throw new SerDeException(
          String.format(
              "Cannot read a line of %s. %s. With the SerDe property '%s'='true' it would be a row"
                  + " of NULLs. The line: %s",
              tableName(), e.getMessage(), IGNORE_ERRORS, Excerpt.of(text.toString())));
    }
  }

  private LineReader newReader() throws SerDeException {
    try {
      ignoresErrors = ignoresErrors(settings);
      return new LineReader(
          getObjectInspector(),
          conf == null ? column -> true : TableScans.neededColumns(conf, tableName()),
          new Scalars(clock, new TimestampFormats(settings)));
    } catch (IllegalArgumentException e) {
      throw new SerDeException("Cannot read " + tableName() + ". " + e.getMessage());
    }
  }

  @Override
  public Writable serialize(Object row, ObjectInspector inspector) throws SerDeException {
    try {
      if (writer == null) {
        writer = new LineWriter(getObjectInspector(), clock);
      }
      Text line = writer.write(row, requireNonNull(inspector));
      statistics.setRawDataSize(line.getLength());
      return line;
    } catch (IOException e) {
      writer = null;
      throw new SerDeException("Cannot write a row of " + tableName() + ". " + e.getMessage());
    }
  }

  @Override
  public Class<? extends Writable> getSerializedClass() {
    return Text.class;
  }

  /** The size of the last line, which Hive adds up. */
  @Override
  public SerDeStats getSerDeStats() {
    return statistics;
  }

  private String tableName() {
    String name = settings.get(HiveColumns.TABLE_NAME);
    return name == null ? "the table" : name;
  }

  private static boolean ignoresErrors(SettingSource settings) {
    String value = settings.get(IGNORE_ERRORS);
    if (value != null && !value.matches("(?i)true|false")) {
      throw new IllegalArgumentException(
          IGNORE_ERRORS + " must be true or false, not '" + value + "'");
    }
    return Boolean.parseBoolean(value);
  }
}

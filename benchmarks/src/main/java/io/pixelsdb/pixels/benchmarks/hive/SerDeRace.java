package io.pixelsdb.pixels.benchmarks.hive;

import static java.util.Objects.requireNonNull;

import io.pixelsdb.pixels.benchmarks.data.JsonEvents;
import io.pixelsdb.pixels.benchmarks.data.Workbench;
import io.pixelsdb.pixels.benchmarks.measure.Measurement;
import io.pixelsdb.pixels.benchmarks.measure.Measurement.Kind;
import io.pixelsdb.pixels.benchmarks.measure.Race;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Properties;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.ColumnProjectionUtils;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.io.Text;

/** Times the JSON SerDes alone, on one thread and lines in memory. It runs on Hive's class path. */
public final class SerDeRace {
  private static final int WARM_UPS = 3;

  /** Hashing every row would take as long as reading it. */
  private static final int CHECKED_EVERY = 100;

  private final List<Text> lines;

  private SerDeRace(List<Text> lines) {
    this.lines = lines;
  }

  public static List<Measurement> run(Workbench workbench) throws IOException {
    SerDeRace serdes;
    try (Stream<String> lines = Files.lines(JsonEvents.file(workbench))) {
      serdes = new SerDeRace(lines.map(Text::new).toList());
    }
    Race race = new Race(JsonSuite.CONTENDERS, workbench::includes, () -> Double.NaN);
    int rounds = workbench.rounds();
    List<Integer> all = IntStream.range(0, JsonEvents.COLUMNS.size()).boxed().toList();
    race.run("SerDe, all columns", Kind.HEADLINE, WARM_UPS, rounds, name -> serdes.read(name, all));
    race.run(
        "SerDe, two columns",
        Kind.HEADLINE,
        WARM_UPS,
        rounds,
        name -> serdes.read(name, List.of(0, 2)));
    return race.measurements();
  }

  /** Returns a hash of the values of some rows. */
  private List<List<Long>> read(String contender, List<Integer> columns) throws IOException {
    try {
      AbstractSerDe serde = open(contender, columns);
      StructObjectInspector rows = (StructObjectInspector) serde.getObjectInspector();
      List<? extends StructField> fields = rows.getAllStructFieldRefs();
      long hash = 0;
      for (int i = 0; i < lines.size(); i++) {
        Object row = serde.deserialize(lines.get(i));
        for (int column : i % CHECKED_EVERY == 0 ? columns : List.<Integer>of()) {
          ObjectInspector type = fields.get(column).getFieldObjectInspector();
          Object value = rows.getStructFieldData(row, fields.get(column));
          hash = 31 * hash + ObjectInspectorUtils.hashCode(value, type);
        }
      }
      return List.of(List.of(hash));
    } catch (SerDeException | ReflectiveOperationException e) {
      throw new IOException(e);
    }
  }

  private static AbstractSerDe open(String contender, List<Integer> columns)
      throws SerDeException, ReflectiveOperationException {
    Configuration job = new Configuration(false);
    ColumnProjectionUtils.appendReadColumns(job, columns);
    Properties table = new Properties();
    table.setProperty("columns", part(0));
    table.setProperty("columns.types", part(1));
    AbstractSerDe serde =
        Class.forName(requireNonNull(JsonSuite.SERDES.get(contender)))
            .asSubclass(AbstractSerDe.class)
            .getConstructor()
            .newInstance();
    serde.initialize(job, table, null);
    return serde;
  }

  /** The names of the columns, or their types. */
  private static String part(int index) {
    return String.join(
        ",", JsonEvents.COLUMNS.stream().map(column -> column.split(" ", 2)[index]).toList());
  }
}

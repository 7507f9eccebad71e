package io.pixelsdb.pixels.format;

import io.pixelsdb.pixels.format.error.CorruptFileException;
import io.pixelsdb.pixels.format.error.SchemaMismatchException;
import io.pixelsdb.pixels.format.error.UnsupportedFeatureException;
import io.pixelsdb.pixels.format.internal.aggregate.Aggregate;
import io.pixelsdb.pixels.format.internal.aggregate.Aggregation;
import io.pixelsdb.pixels.format.internal.aggregate.PartialAggregator;
import io.pixelsdb.pixels.format.internal.verify.Verification;
import io.pixelsdb.pixels.format.read.BatchReader;
import io.pixelsdb.pixels.format.read.PixelsReader;
import io.pixelsdb.pixels.format.read.Scan;
import io.pixelsdb.pixels.format.schema.Column;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.schema.Type;
import io.pixelsdb.pixels.format.split.SplitPlanner;
import io.pixelsdb.pixels.format.vector.Batch;
import io.pixelsdb.pixels.format.vector.BytesVector;
import io.pixelsdb.pixels.format.vector.NestedVector;
import io.pixelsdb.pixels.format.vector.Vector;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;

/** Does to a file of any content what engines and tools do. */
final class FileUses {
  static final int COUNT = 7;

  /** A sound file of version 2 may hold millions of rows in a few bytes. */
  private static final int MAX_BATCHES = 20;

  private FileUses() {}

  /** Throws anything but an error of the reader's own that names the file. */
  static void tryOn(MemoryFile file, int use, Random random) throws IOException {
    try {
      file.isRemote = use == 1;
      run(file, use, random);
    } catch (CorruptFileException | UnsupportedFeatureException | SchemaMismatchException e) {
      if (!e.getMessage().contains(file.name())) {
        throw e;
      }
    }
  }

  private static void run(MemoryFile file, int use, Random random) throws IOException {
    try (PixelsReader reader = PixelsReader.open(file)) {
      Schema schema = reader.schema();
      if (use < 2 || !hasPlainNames(schema)) {
        sample(reader, Scan.ALL);
      } else if (use == 2) {
        List<List<Object>> rows = sample(reader, Scan.ALL.first(3));
        file.isRemote = random.nextBoolean();
        for (int i = 0; i < 3 && !rows.isEmpty(); i++) {
          sample(reader, Scan.ALL.where(RandomFilter.generate(random, schema, rows, 1).filter()));
        }
      } else if (use == 3) {
        sample(reader, Scan.ALL.as(widened(schema)).inZone(ZoneId.of("Europe/Berlin")));
        sample(reader, Scan.ALL.withPaddedChar());
      } else if (use == 4) {
        new SplitPlanner(1000, 2).plan(List.of(file), Scan.ALL.select(schema.name(0)));
      } else if (reader.rowCount() > 10_000) {
        sample(reader, Scan.ALL.first(10));
      } else if (use == 5) {
        aggregate(reader, random);
      } else {
        Verification.of(file, done -> {});
      }
    }
  }

  /** Whether a scan can name each column and field. */
  private static boolean hasPlainNames(Schema schema) {
    return schema.columns().stream()
        .allMatch(column ->
            schema.find(column.name()).size() == 1 && hasPlainNames(column.type().children()));
  }

  private static Schema widened(Schema schema) {
    return Schema.of(
        schema.columns().stream()
            .map(column ->
                Column.of(
                    column.name(),
                    switch (column.type().kind()) {
                      case TIMESTAMP -> Type.INSTANT;
                      case INSTANT -> Type.TIMESTAMP;
                      case TINYINT, SMALLINT, INT -> Type.BIGINT;
                      case TIME, CHAR, VARCHAR -> Type.STRING;
                      case VECTOR -> Schema.parse("v array<double>").type(0);
                      case DECIMAL -> Type.decimal(38, Math.min(38, column.type().scale() + 2));
                      default -> column.type();
                    }))
            .toList());
  }

  private static List<List<Object>> sample(PixelsReader reader, Scan scan) throws IOException {
    BatchReader batches = reader.batches(scan);
    Batch batch = batches.newBatch();
    List<List<Object>> rows = new ArrayList<>();
    for (int i = 0; i < MAX_BATCHES && batches.next(batch); i++) {
      boolean isSmall = true;
      for (int column = 0; column < batch.columnCount(); column++) {
        isSmall &= checkBounds(batch.vector(column), batch.size()) < 100_000;
      }
      for (int row = 0; isSmall && row < Math.min(batch.size(), 200); row++) {
        rows.add(batch.row(row));
      }
    }
    return rows;
  }

  /** Engines read slices and offsets without bounds checks. Returns the number of values. */
  private static long checkBounds(Vector vector, int rows) {
    long values = rows;
    if (vector instanceof BytesVector slices) {
      for (int row = 0; row < rows; row++) {
        if (!vector.isNull(row)) {
          Objects.checkFromIndexSize(
              slices.starts()[row], slices.lengths()[row], slices.data().length);
        }
      }
    } else if (vector instanceof NestedVector nested) {
      for (int row = 0; row < rows; row++) {
        Objects.checkFromToIndex(nested.childRow(row), nested.childRow(row + 1), Integer.MAX_VALUE);
      }
      for (int child = 0; child < vector.type().children().size(); child++) {
        Objects.checkFromToIndex(0, nested.childRow(rows), nested.child(child).capacity());
        values += checkBounds(nested.child(child), nested.childRow(rows));
      }
    }
    return values;
  }

  private static void aggregate(PixelsReader reader, Random random) throws IOException {
    List<String> keys = new ArrayList<>();
    List<Aggregate> aggregates = new ArrayList<>(List.of(Aggregate.countRows()));
    for (Column column : reader.schema().columns()) {
      Type.Storage storage = column.type().storage();
      if (storage == Type.Storage.LONG || storage == Type.Storage.BYTES) {
        aggregates.addAll(List.of(Aggregate.min(column.name()), Aggregate.max(column.name())));
        if (keys.size() < 2 && random.nextInt(8) == 0) {
          keys.add(column.name());
        }
      }
    }
    PartialAggregator partials =
        new PartialAggregator(
            reader, Scan.ALL, Aggregation.of(keys, aggregates), (aggregate, row) -> null);
    for (Object[] row = partials.next(); row != null; row = partials.next()) {
      Objects.checkIndex(keys.size() + aggregates.size() - 1, row.length);
    }
  }
}

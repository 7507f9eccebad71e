package io.pixelsdb.pixels.format;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import io.pixelsdb.pixels.format.compact.Workload;
import io.pixelsdb.pixels.format.filter.Condition;
import io.pixelsdb.pixels.format.filter.Filter;
import io.pixelsdb.pixels.format.internal.wire.Wire;
import io.pixelsdb.pixels.format.schema.Column;
import io.pixelsdb.pixels.format.schema.Renames;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.schema.Type;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/** What Jazzer calls. See {@link FuzzTest}. */
public final class FuzzTargets {
  private static final long[] ODD_NUMBERS = {
    0,
    1,
    -1,
    2,
    7,
    8,
    38,
    255,
    1000,
    1001,
    1002,
    1 << 16,
    1 << 24,
    1 << 25,
    1 << 28,
    1 << 30,
    Integer.MAX_VALUE,
    Integer.MAX_VALUE - 7,
    Integer.MIN_VALUE,
    Long.MAX_VALUE,
    Long.MIN_VALUE
  };

  private FuzzTargets() {}

  /** Small files: upstream's in each of its layouts, and ours of every type and encoding. */
  static List<byte[]> seeds() throws IOException {
    List<byte[]> seeds = new ArrayList<>();
    try (Stream<Path> files = Files.list(Path.of("src/test/resources/reference-files"))) {
      for (Path file : files.sorted().toList()) {
        if (file.toString().endsWith(".pxl") && Files.size(file) < 40_000) {
          seeds.add(Files.readAllBytes(file));
        }
      }
    }
    Random random = new Random(1);
    List<Column> columns = new ArrayList<>(RandomRows.ALL_TYPES.columns());
    columns.addAll(
        Schema.parse("n array<struct<m:map<int,string>>>, r struct<a:array<string>,b:int>")
            .columns());
    for (int i = 0; i < 8 * columns.size(); i++) {
      Column column = columns.get(i % columns.size());
      Schema schema = Schema.of(column, Column.of("key", Type.INT));
      Map<String, String> settings = new HashMap<>(RandomRows.settingsOfAnyVersion(random));
      if (random.nextInt(3) == 0) {
        settings.put("pixels.bloom.filter.columns", "key");
      }
      seeds.add(
          MemoryFile.write(
                  schema, RandomRows.generate(random, schema, 1 + random.nextInt(150)), settings)
              .bytes);
    }
    return seeds;
  }

  private static void use(MemoryFile file, int use, long seed) throws IOException {
    try {
      FileUses.tryOn(file, use, new Random(seed));
    } catch (IOException | RuntimeException | Error e) {
      Path folder = Files.createDirectories(Path.of("target", "fuzz"));
      Files.write(folder.resolve("finding-" + Arrays.hashCode(file.bytes) + ".pxl"), file.bytes);
      throw e;
    }
  }

  /** Any bytes. It gets furthest in files without checksums. */
  public static final class Bytes {
    private Bytes() {}

    public static void fuzzerTestOneInput(byte[] bytes) throws IOException {
      int hash = Arrays.hashCode(bytes);
      use(MemoryFile.of(bytes), Math.floorMod(hash, FileUses.COUNT), hash);
    }
  }

  /** Changes to the values and messages of a sound file, under checksums that fit. */
  public static final class Forgeries {
    private static List<byte[]> seeds;

    private Forgeries() {}

    public static void fuzzerInitialize() throws IOException {
      seeds = seeds();
    }

    public static void fuzzerTestOneInput(FuzzedDataProvider script) throws IOException {
      ForgedFile file = new ForgedFile(script.pickValue(seeds));
      int use = script.consumeInt(0, FileUses.COUNT - 1);
      long seed = script.consumeByte();
      for (int i = script.consumeInt(0, 5); i > 0 && !file.footers.isEmpty(); i--) {
        changeChunk(file, script);
      }
      MemoryFile forged =
          file.assemble(
              tail -> {
                for (int i = script.consumeInt(0, 3); i > 0; i--) {
                  change(tail, script);
                }
              });
      use(forged, use, seed);
    }

    private static void changeChunk(ForgedFile file, FuzzedDataProvider script) throws IOException {
      int group = script.consumeInt(0, file.footers.size() - 1);
      int column = script.consumeInt(0, file.footers.get(group).getIndex().getChunksCount() - 1);
      Wire.Footer.Builder footer = file.tail.getFooterBuilder();
      switch (script.consumeInt(0, 5)) {
        case 0 -> file.changeEncoding(group, column, encoding -> change(encoding, script));
        case 1, 2 -> file.changeIndex(group, column, index -> change(index, script));
        case 3 -> {
          Wire.RowGroupStatistic.Builder all =
              Wire.RowGroupStatistic.parseFrom(footer.getRowGroupStatistics(group)).toBuilder();
          ByteString statistic =
              ForgedFile.changed(
                  Wire.ColumnStatistic.newBuilder(),
                  all.getChunkStatistics(column),
                  message -> change(message, script));
          footer
              .setColumnStatistics(column, statistic)
              .setRowGroupStatistics(
                  group, all.setChunkStatistics(column, statistic).build().toByteString());
        }
        default ->
            file.changeIndex(
                group,
                column,
                index -> {
                  long place =
                      index.getOffset() + script.consumeInt(0, Math.max(0, index.getLength()));
                  byte[] bytes = script.consumeBytes(script.consumeInt(1, 12));
                  if (place >= 0 && place <= file.content.length - bytes.length) {
                    System.arraycopy(bytes, 0, file.content, (int) place, bytes.length);
                  }
                });
      }
      file.mendChunk(group, column);
    }

    /** Clears, adds or sets one field, at any depth. */
    private static void change(Message.Builder message, FuzzedDataProvider script) {
      FieldDescriptor field = script.pickValue(message.getDescriptorForType().getFields());
      int action = script.consumeInt(0, 7);
      if (action == 7) {
        message.clearField(field);
      } else if (!field.isRepeated()) {
        message.setField(field, changed(message.getField(field), script));
      } else if (message.getRepeatedFieldCount(field) > 0) {
        List<Object> items = new ArrayList<>((List<?>) message.getField(field));
        int place = script.consumeInt(0, items.size() - 1);
        switch (action) {
          case 6 -> items.remove(place);
          case 5 -> items.add(place, changed(items.get(place), script));
          default -> items.set(place, changed(items.get(place), script));
        }
        message.setField(field, items);
      } else if (field.getJavaType() == FieldDescriptor.JavaType.INT) {
        message.addRepeatedField(field, changed(0, script));
      }
    }

    private static Object changed(Object value, FuzzedDataProvider script) {
      if (value instanceof Message nested) {
        Message.Builder builder = nested.toBuilder();
        change(builder, script);
        return builder.build();
      } else if (value instanceof Integer || value instanceof Long) {
        long number =
            switch (script.consumeInt(0, 2)) {
              case 0 -> ((Number) value).longValue() + script.consumeByte();
              case 1 -> script.pickValue(ODD_NUMBERS);
              default -> script.consumeLong();
            };
        return value instanceof Integer ? (Object) (int) number : (Object) number;
      } else if (value instanceof Double) {
        return script.consumeDouble();
      } else if (value instanceof Boolean truth) {
        return !truth;
      }
      return value instanceof String
          ? script.consumeString(4)
          : ByteString.copyFrom(script.consumeBytes(script.consumeInt(0, 12)));
    }
  }

  /** What users type: schemas, renames, workloads and patterns. */
  public static final class Text {
    private static final Schema SCHEMA = Schema.parse("a string, `b c` int");

    private Text() {}

    public static void fuzzerTestOneInput(FuzzedDataProvider input) {
      int parser = input.consumeInt(0, 3);
      String text = input.consumeRemainingAsString();
      Schema schema = SCHEMA;
      try {
        switch (parser) {
          case 0 -> schema = Schema.parse(text);
          case 1 -> Renames.parse(text);
          case 2 -> Workload.parse(text).order(SCHEMA);
          default -> Condition.bind(Filter.like("a", text), SCHEMA);
        }
      } catch (IllegalArgumentException e) {
        // A subclass would come from the JDK, and not say what is wrong with the text.
        if (e.getClass() != IllegalArgumentException.class) {
          throw e;
        }
      }
      assertThat(Schema.parse(schema.toString())).isEqualTo(schema);
    }
  }
}

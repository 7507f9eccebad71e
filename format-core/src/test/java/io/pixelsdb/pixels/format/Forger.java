package io.pixelsdb.pixels.format;

import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import io.pixelsdb.pixels.format.internal.wire.Wire;
import io.pixelsdb.pixels.format.schema.Column;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.schema.Type;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** Changes the values and messages of a sound file, and leaves it with checksums that fit. */
final class Forger {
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

  private Forger() {}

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

  static MemoryFile forge(byte[] sound, RandomGenerator script) throws IOException {
    ForgedFile file = new ForgedFile(sound);
    for (int i = script.nextInt(1, 4); i > 0 && !file.footers.isEmpty(); i--) {
      changeChunk(file, script);
    }
    return file.assemble(tail -> {
      // Most changes to the tail end the reading early, so they are rare.
      for (int i = script.nextInt(12) - 8; i > 0; i--) {
        change(tail, script);
      }
    });
  }

  private static <T> T pick(List<T> items, RandomGenerator script) {
    return items.get(script.nextInt(items.size()));
  }

  private static byte[] bytes(int count, RandomGenerator script) {
    byte[] bytes = new byte[count];
    for (int i = 0; i < count; i++) {
      bytes[i] = (byte) script.nextInt(256);
    }
    return bytes;
  }

  private static void changeChunk(ForgedFile file, RandomGenerator script) throws IOException {
    Wire.Footer.Builder footer = file.tail.getFooterBuilder();
    int group = script.nextInt(file.footers.size());
    int column = script.nextInt(footer.getTypesCount());
    switch (script.nextInt(8)) {
      case 6 -> change(footer.getTypesBuilder(column), script);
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
                long place = index.getOffset() + script.nextInt(Math.max(1, index.getLength()));
                byte[] bytes = bytes(script.nextInt(1, 12), script);
                if (place >= 0 && place <= file.content.length - bytes.length) {
                  System.arraycopy(bytes, 0, file.content, (int) place, bytes.length);
                }
              });
    }
    file.mendChunk(group, column);
  }

  /** Clears, adds or sets one field, at any depth. */
  private static void change(Message.Builder message, RandomGenerator script) {
    FieldDescriptor field = pick(message.getDescriptorForType().getFields(), script);
    int action = script.nextInt(8);
    if (action == 7) {
      message.clearField(field);
    } else if (!field.isRepeated()) {
      message.setField(field, changed(message.getField(field), script));
    } else if (message.getRepeatedFieldCount(field) > 0) {
      List<Object> items = new ArrayList<>((List<?>) message.getField(field));
      int place = script.nextInt(items.size());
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

  private static Object changed(Object value, RandomGenerator script) {
    return switch (value) {
      case Message nested -> {
        Message.Builder builder = nested.toBuilder();
        change(builder, script);
        yield builder.build();
      }
      case Integer number -> (int) changedNumber(number, script);
      case Long number -> changedNumber(number, script);
      case Double _ -> Double.longBitsToDouble(script.nextLong());
      case Boolean truth -> !truth;
      case String _ -> pick(List.of("", "key", "KEY", "a.b", "_col0"), script);
      default -> ByteString.copyFrom(bytes(script.nextInt(12), script));
    };
  }

  private static long changedNumber(long number, RandomGenerator script) {
    return switch (script.nextInt(3)) {
      case 0 -> number + script.nextInt(-20, 20);
      case 1 -> ODD_NUMBERS[script.nextInt(ODD_NUMBERS.length)];
      default -> script.nextLong() >> script.nextInt(64);
    };
  }
}

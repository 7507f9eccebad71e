package io.pixelsdb.pixels.benchmarks.data;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** Web events as JSON Lines, a million at scale 1. The table has every field that they have. */
public final class JsonEvents {
  public static final List<String> COLUMNS =
      List.of(
          "id bigint",
          "happened timestamp",
          "kind string",
          "url string",
          "price decimal(9,2)",
          "score double",
          "paid boolean",
          "account struct<id:int,name:string,country:string>",
          "tags array<string>",
          "headers map<string,string>",
          "note string");

  private static final List<String> KINDS = List.of("view", "click", "cart", "purchase");
  private static final List<String> NAMES = List.of("Ada", "Björn", "Chen Wei", "Dolores", "Emeka");
  private static final List<String> COUNTRIES = List.of("de", "fr", "jp", "ng", "us");
  private static final List<String> WORDS =
      List.of("books", "garden", "kitchen", "music", "outdoor", "sale", "shoes", "toys");
  private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss");

  private JsonEvents() {}

  /** Generates the file, in a folder of its own, if it is missing. */
  public static Path file(Workbench workbench) throws IOException {
    Path folder = Files.createDirectories(workbench.directory().resolve("json-events"));
    Path file = folder.resolve("events.json");
    if (!Folders.isComplete(folder)) {
      Workbench.progress("Generating JSON events");
      SplittableRandom random = new SplittableRandom(1);
      try (Writer lines = Files.newBufferedWriter(file)) {
        for (long id = 0; id < workbench.scale() * 1_000_000; id++) {
          lines.write(line(id, random));
        }
      }
      Folders.markComplete(folder);
    }
    return file;
  }

  private static String line(long id, SplittableRandom random) {
    return String.format(
        Locale.ROOT,
        """
        {"id":%d,"happened":"%s","kind":"%s","url":"https://shop.example/%s/%d","price":%.2f,\
        "score":%s,"paid":%s,"account":{"id":%d,"name":"%s","country":"%s"},"tags":[%s],\
        "headers":{"user-agent":"Mozilla/5.0 (X11; Linux x86_64) Firefox/%d.0","accept-language":"%s"},\
        "note":%s}
        """,
        id,
        TIME.format(LocalDateTime.of(2024, 1, 1, 0, 0).plusSeconds(random.nextInt(30_000_000))),
        any(KINDS, random),
        any(WORDS, random),
        random.nextInt(100_000),
        random.nextDouble(500),
        random.nextDouble(),
        random.nextBoolean(),
        random.nextInt(1_000_000),
        any(NAMES, random),
        any(COUNTRIES, random),
        Stream.generate(() -> '"' + any(WORDS, random) + '"')
            .limit(random.nextInt(5))
            .collect(joining(",")),
        random.nextInt(100, 130),
        any(COUNTRIES, random),
        random.nextInt(4) == 0 ? "\"asked for \\\"" + any(WORDS, random) + "\\\"\"" : "null");
  }

  private static String any(List<String> values, SplittableRandom random) {
    return values.get(random.nextInt(values.size()));
  }
}

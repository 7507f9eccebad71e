package io.pixelsdb.pixels.local;

import java.nio.file.Path;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * How to start an engine.
 *
 * @param timeZone the JVM's zone, which is also the SQL zone until a statement changes that
 * @param settings Hive or Spark settings, which override those that the warehouse chooses
 * @param extraClassPath entries that follow the engine's own and the Pixels jar
 */
public record EngineOptions(
    EngineVersion version,
    int heapMegabytes,
    ZoneId timeZone,
    Map<String, String> settings,
    boolean hasPixelsJar,
    List<Path> extraClassPath) {

  public EngineOptions {
    if (heapMegabytes <= 0) {
      throw new IllegalArgumentException("The heap must be positive, not " + heapMegabytes + " MB");
    }
    settings = Map.copyOf(settings);
    extraClassPath = List.copyOf(extraClassPath);
  }

  /** An engine with the Pixels jar, a heap of 1 GB and this JVM's time zone. */
  public static EngineOptions of(EngineVersion version) {
    return new EngineOptions(version, 1024, ZoneId.systemDefault(), Map.of(), true, List.of());
  }

  public EngineOptions withHeapMegabytes(int megabytes) {
    return new EngineOptions(version, megabytes, timeZone, settings, hasPixelsJar, extraClassPath);
  }

  public EngineOptions withTimeZone(ZoneId zone) {
    return new EngineOptions(version, heapMegabytes, zone, settings, hasPixelsJar, extraClassPath);
  }

  public EngineOptions withSetting(String key, String value) {
    Map<String, String> more = new HashMap<>(settings);
    more.put(key, value);
    return new EngineOptions(version, heapMegabytes, timeZone, more, hasPixelsJar, extraClassPath);
  }

  public EngineOptions withoutPixelsJar() {
    return new EngineOptions(version, heapMegabytes, timeZone, settings, false, extraClassPath);
  }

  public EngineOptions withExtraClassPath(List<Path> entries) {
    List<Path> more = Stream.concat(extraClassPath.stream(), entries.stream()).toList();
    return new EngineOptions(version, heapMegabytes, timeZone, settings, hasPixelsJar, more);
  }

  /** What is added to the engine's own class path. */
  List<Path> addedClassPath() {
    Stream<Path> pixels = hasPixelsJar ? Stream.of(version.pixelsJar()) : Stream.empty();
    return Stream.concat(pixels, extraClassPath.stream()).toList();
  }
}

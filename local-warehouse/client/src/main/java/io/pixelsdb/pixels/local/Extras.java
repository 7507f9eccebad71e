package io.pixelsdb.pixels.local;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The JSON SerDe, the SQL functions and Azure Tables, for any engine. */
public final class Extras {
  private Extras() {}

  /** The packaged jars, for {@link EngineOptions#withExtraClassPath}. */
  public static List<Path> jars() {
    return Stream.of("json", "functions", "azure-tables")
        .map(name -> Build.fullJar("extras/" + name, "pixels-" + name))
        .toList();
  }

  /** Runs the file that users run, in an engine that has the jars. */
  public static void registerFunctions(Engine engine) {
    try {
      for (String line :
          Files.readAllLines(Build.find("extras/functions", "jars", "functions.sql"))) {
        // Each statement is one line.
        if (line.endsWith(";")) {
          engine.execute(line.substring(0, line.length() - 1));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

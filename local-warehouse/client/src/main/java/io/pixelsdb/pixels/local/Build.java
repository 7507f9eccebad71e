package io.pixelsdb.pixels.local;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;

/** Finds what Maven built, in the source tree that this class was loaded from. */
final class Build {
  private static final String RUNTIMES = "local-warehouse/runtimes";

  private Build() {}

  static Path fullJar(String module, String artifact) {
    return output(module, artifact + "-" + version() + "-full.jar");
  }

  static List<Path> runtimeClassPath(String runtime) {
    try {
      String entries = Files.readString(output(RUNTIMES + "/" + runtime, "classpath.txt"));
      return Arrays.stream(entries.split(File.pathSeparator)).map(Path::of).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Path output(String module, String name) {
    Path file = root().resolve(module).resolve("target").resolve(name);
    if (!Files.exists(file)) {
      throw new EngineException(
          file + " is missing. Build it with: mvn package -DskipTests -Pall-versions");
    }
    return file;
  }

  static Path root() {
    Path code;
    try {
      code = Path.of(Build.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
    for (Path directory = code; directory != null; directory = directory.getParent()) {
      if (Files.isDirectory(directory.resolve(RUNTIMES))) {
        return directory;
      }
    }
    throw new EngineException(
        "Engines start only from the source tree, and " + code + " is outside it");
  }

  private static String version() {
    try (InputStream in = Build.class.getResourceAsStream("build.properties")) {
      Properties properties = new Properties();
      properties.load(in);
      return properties.getProperty("version");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

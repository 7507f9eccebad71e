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

/** Finds what Maven built, in the source tree or unpacked archive that this class came from. */
final class Build {
  private static final String RUNTIMES = "local-warehouse/runtimes";

  private Build() {}

  static Path fullJar(String module, String artifact) {
    return find(module + "/target", "jars", artifact + "-" + version() + "-full.jar");
  }

  static List<Path> runtimeClassPath(String runtime) {
    Path list = find(RUNTIMES + "/" + runtime + "/target", "lib/" + runtime, "classpath.txt");
    try {
      return Arrays.stream(Files.readString(list).split(File.pathSeparator))
          .map(entry -> list.resolveSibling(entry).normalize())
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Path find(String folderInTree, String folderInArchive, String name) {
    Path code = codeSource();
    for (Path root = code; root != null; root = root.getParent()) {
      if (code.startsWith(root.resolve("lib/cli"))) {
        return existing(
            root.resolve(folderInArchive).resolve(name),
            "The archive has only Hive 4.1 and Spark 4.3.");
      } else if (Files.isDirectory(root.resolve(RUNTIMES))) {
        return existing(
            root.resolve(folderInTree).resolve(name),
            "Build it with: mvn package -DskipTests -Pall-versions");
      }
    }
    throw new EngineException(
        "Engines start only from the source tree or the archive, and " + code + " is in neither");
  }

  private static Path existing(Path file, String advice) {
    if (!Files.exists(file)) {
      throw new EngineException(file + " is missing. " + advice);
    }
    return file;
  }

  private static Path codeSource() {
    try {
      return Path.of(Build.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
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

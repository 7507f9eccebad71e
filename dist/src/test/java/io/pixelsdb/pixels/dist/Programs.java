package io.pixelsdb.pixels.dist;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

final class Programs {
  static final String VERSION = System.getProperty("pixels.version");

  private Programs() {}

  static ProcessBuilder prepare(Path folder, Map<String, String> environment, Object... command) {
    ProcessBuilder builder =
        new ProcessBuilder(Stream.of(command).map(Object::toString).toList())
            .directory(folder.toFile());
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder.environment().putAll(environment);
    return builder;
  }

  /** Runs a program in a folder, expects it to succeed, and returns its standard output. */
  static String run(Path folder, Map<String, String> environment, Object... command)
      throws IOException, InterruptedException {
    Path errors = Files.createTempFile(folder, "errors", ".log");
    Process process = prepare(folder, environment, command).redirectError(errors.toFile()).start();
    process.getOutputStream().close();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(() -> output + contentOf(errors.toFile())).isZero();
    return output;
  }
}

package io.pixelsdb.pixels.local;

import io.pixelsdb.pixels.local.worker.Attached;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.List;
import java.util.stream.Stream;

/** Runs a program that uses Spark's API, without a metastore. */
public final class SparkProgram {
  private SparkProgram() {}

  /**
   * Runs a main class from the options' extra class path and returns its exit status. It shares
   * this JVM's standard output and error, and ends with it. {@code SparkSession.builder()} finds
   * the options' settings, and those for a local master on loopback, in system properties.
   */
  public static int run(EngineOptions options, String mainClass, List<String> arguments)
      throws IOException, InterruptedException {
    Process process =
        new JavaCommand(options)
            .properties(SparkLaunch.LOCAL)
            .properties(options.settings())
            .running(
                Attached.class.getName(),
                Stream.concat(Stream.of(mainClass), arguments.stream()).toList())
            .redirectOutput(Redirect.INHERIT)
            .redirectError(Redirect.INHERIT)
            .start();
    try {
      return process.waitFor();
    } finally {
      process.destroy();
    }
  }
}

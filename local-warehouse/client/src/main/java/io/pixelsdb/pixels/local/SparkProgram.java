package io.pixelsdb.pixels.local;

import io.pixelsdb.pixels.local.worker.Attached;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.List;
import java.util.stream.Stream;

/** Runs a program that uses Spark's API. */
public final class SparkProgram {
  private SparkProgram() {}

  /**
   * Runs a main class from the options' extra class path and returns its exit status. It shares
   * this JVM's standard output and error, and ends with it. {@code SparkSession.builder()} finds
   * the options' settings, and those for a local master on loopback, in system properties.
   */
  public static int run(EngineOptions options, String mainClass, List<String> arguments)
      throws IOException, InterruptedException {
    JavaCommand command =
        new JavaCommand(options).properties(SparkLaunch.LOCAL).properties(options.settings());
    return await(
        attached(command, mainClass, arguments)
            .redirectOutput(Redirect.INHERIT)
            .redirectError(Redirect.INHERIT));
  }

  /**
   * Does the same in a warehouse, whose metastore a session gets by {@code enableHiveSupport()}.
   * The program's output goes to a file in the warehouse's log directory.
   */
  public static int run(
      LocalWarehouse warehouse, EngineOptions options, String mainClass, List<String> arguments)
      throws IOException, InterruptedException {
    Metastore metastore = warehouse.metastore();
    Workspace workspace = warehouse.newWorkspace(options.version().id() + "-program");
    try {
      metastore.ready().join();
      return await(
          attached(SparkLaunch.command(options, workspace, metastore), mainClass, arguments)
              .redirectErrorStream(true)
              .redirectOutput(workspace.logFile().toFile()));
    } finally {
      workspace.delete();
    }
  }

  private static ProcessBuilder attached(
      JavaCommand command, String mainClass, List<String> arguments) {
    return command.running(
        Attached.class.getName(), Stream.concat(Stream.of(mainClass), arguments.stream()).toList());
  }

  private static int await(ProcessBuilder command) throws IOException, InterruptedException {
    Process process = command.start();
    try {
      return process.waitFor();
    } finally {
      process.destroy();
    }
  }
}

package io.pixelsdb.pixels.cli.demo;

import io.pixelsdb.pixels.local.LocalWarehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.apache.commons.io.FileUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code pixels demo}. */
@Command(
    name = "demo",
    description = "Let Hive and Spark each write a Pixels table that the other queries.")
public final class DemoCommand implements Callable<Integer> {
  @SuppressWarnings("NullAway.Init") // Set by picocli.
  @Spec
  private CommandSpec spec;

  @Override
  public Integer call() throws IOException {
    Path directory = Files.createTempDirectory("pixels-demo");
    LocalWarehouse warehouse = LocalWarehouse.open(directory);
    Runnable cleanUp =
        () -> {
          warehouse.close();
          FileUtils.deleteQuietly(directory.toFile());
        };
    // A hook runs after success, after failure and after Ctrl-C alike.
    Runtime.getRuntime().addShutdownHook(new Thread(cleanUp));
    new Demo(spec.commandLine().getOut()).run(warehouse, directory.resolve("tpch"));
    return ExitCode.OK;
  }
}

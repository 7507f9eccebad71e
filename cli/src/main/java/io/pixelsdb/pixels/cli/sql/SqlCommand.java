package io.pixelsdb.pixels.cli.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pixelsdb.pixels.cli.files.Locations;
import io.pixelsdb.pixels.cli.output.ResultPrinter;
import io.pixelsdb.pixels.cli.output.TabSeparatedPrinter;
import io.pixelsdb.pixels.cli.output.TablePrinter;
import io.pixelsdb.pixels.cli.output.Terminals;
import io.pixelsdb.pixels.cli.sql.Script.OnError;
import io.pixelsdb.pixels.local.LocalWarehouse;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jline.terminal.spi.SystemStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** {@code pixels sql}. */
@Command(
    name = "sql",
    description = {
      "Run SQL in Hive and Spark, on one local warehouse.",
      "Statements end with a semicolon. A line !hive or !spark switches engine."
    },
    sortOptions = false)
public final class SqlCommand implements Callable<Integer> {
  @SuppressWarnings("NullAway.Init") // Set by picocli.
  @Spec
  private CommandSpec spec;

  @Option(
      names = "--warehouse",
      paramLabel = "DIR",
      description = "Where tables are kept. Default: ~/.pixels/warehouse")
  private Path directory = home().resolve(".pixels/warehouse");

  @Option(
      names = "--engine",
      paramLabel = "spark|hive",
      description = "The engine to begin with. Default: spark")
  private EngineChoice engine = EngineChoice.SPARK;

  @Option(names = "--force", description = "Go on after an error.")
  private boolean force;

  @Option(names = "-e", paramLabel = "SQL", description = "Run these statements.")
  private @Nullable String sql;

  @Option(names = "-f", paramLabel = "FILE", description = "Run the statements in this file.")
  private @Nullable Path file;

  @Override
  public Integer call() throws IOException {
    if (sql != null && file != null) {
      throw new ParameterException(spec.commandLine(), "Give -e or -f, not both.");
    }
    PrintWriter err = spec.commandLine().getErr();
    try (BufferedReader script = openScript();
        LocalWarehouse warehouse = LocalWarehouse.open(directory)) {
      boolean showsTables = Terminals.isTerminal(SystemStream.Output);
      PrintWriter out = spec.commandLine().getOut();
      Supplier<ResultPrinter> printers =
          () -> showsTables ? new TablePrinter(out) : new TabSeparatedPrinter(out);
      Shell shell = new Shell(warehouse, engine, printers, err);
      if (sql == null && file == null && Terminals.isTerminal(SystemStream.Input)) {
        err.println("Warehouse: " + directory);
        err.println("End statements with ';', switch with !hive or !spark, leave with Ctrl-D.");
        Prompt.run(shell, directory.resolve("sql-history"));
        return ExitCode.OK;
      }
      boolean succeeded = Script.run(script, shell, force ? OnError.CONTINUE : OnError.STOP);
      return succeeded ? ExitCode.OK : ExitCode.SOFTWARE;
    }
  }

  private BufferedReader openScript() throws IOException {
    if (file != null) {
      return Files.newBufferedReader(Locations.requireFile(file));
    }
    return new BufferedReader(
        sql != null ? new StringReader(sql) : new InputStreamReader(System.in, UTF_8.newDecoder()));
  }

  /** Java's own idea of the home directory ignores the environment. */
  private static Path home() {
    return Path.of(System.getenv().getOrDefault("HOME", System.getProperty("user.home")));
  }
}

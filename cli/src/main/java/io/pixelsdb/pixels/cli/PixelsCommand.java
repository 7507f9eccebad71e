package io.pixelsdb.pixels.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pixelsdb.pixels.cli.bench.BenchCommand;
import io.pixelsdb.pixels.cli.cat.CatCommand;
import io.pixelsdb.pixels.cli.compact.CompactCommand;
import io.pixelsdb.pixels.cli.convert.ConvertCommand;
import io.pixelsdb.pixels.cli.demo.DemoCommand;
import io.pixelsdb.pixels.cli.meta.MetaCommand;
import io.pixelsdb.pixels.cli.output.Failures;
import io.pixelsdb.pixels.cli.output.ResultStream;
import io.pixelsdb.pixels.cli.sql.SqlCommand;
import io.pixelsdb.pixels.cli.verify.VerifyCommand;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

/**
 * The {@code pixels} command. A subcommand prints to its command line's {@code getOut()} and {@code
 * getErr()}, and fails by throwing an exception whose message is meant for the user.
 */
@Command(
    name = "pixels",
    description = "A columnar table format for Hive and Spark.",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {
      DemoCommand.class,
      SqlCommand.class,
      MetaCommand.class,
      CatCommand.class,
      VerifyCommand.class,
      ConvertCommand.class,
      CompactCommand.class,
      BenchCommand.class,
      CompletionCommand.class,
    })
public final class PixelsCommand {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean wantsHelp;

  private PixelsCommand() {}

  public static void main(String[] arguments) {
    // Unlike System.out and System.err, both streams are UTF-8 in every locale.
    PrintWriter err = new PrintWriter(new FileOutputStream(FileDescriptor.err), true, UTF_8);
    System.exit(runInto(new FileOutputStream(FileDescriptor.out), err, arguments));
  }

  /** Like {@link #run}, but it fails if the results cannot be written. */
  static int runInto(OutputStream target, PrintWriter err, String... arguments) {
    ResultStream results = new ResultStream(target);
    PrintWriter out = new PrintWriter(results, false, UTF_8);
    int status = run(out, err, arguments);
    results
        .failureToReport()
        .ifPresent(
            e -> err.println("Error: cannot write to standard output: " + Failures.reason(e)));
    return out.checkError() ? ExitCode.SOFTWARE : status;
  }

  /** Runs a command line and returns its exit status. */
  static int run(PrintWriter out, PrintWriter err, String... arguments) {
    try {
      return new CommandLine(new PixelsCommand())
          .setOut(out)
          .setErr(err)
          .setExpandAtFiles(false)
          .setCaseInsensitiveEnumValuesAllowed(true)
          .setExecutionExceptionHandler((failure, command, parsed) -> {
            out.flush();
            err.println(Failures.describe(failure));
            return ExitCode.SOFTWARE;
          })
          .setParameterExceptionHandler(PixelsCommand::explainUsage)
          .execute(arguments);
    } catch (OutOfMemoryError | NoClassDefFoundError e) {
      err.println(Failures.describe(e));
      return ExitCode.SOFTWARE;
    } finally {
      out.flush();
      err.flush();
    }
  }

  private static int explainUsage(ParameterException problem, String[] arguments) {
    CommandLine command = problem.getCommandLine();
    if (arguments.length == 0) {
      command.usage(command.getErr());
      return ExitCode.USAGE;
    }
    command.getErr().println(Failures.describe(problem));
    CommandLine.UnmatchedArgumentException.printSuggestions(problem, command.getErr());
    command.getErr().println("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
    return ExitCode.USAGE;
  }
}

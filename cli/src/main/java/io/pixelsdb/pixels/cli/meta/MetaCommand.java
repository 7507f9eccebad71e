package io.pixelsdb.pixels.cli.meta;

import static java.util.Objects.requireNonNull;

import io.pixelsdb.pixels.cli.files.EachFile;
import io.pixelsdb.pixels.cli.files.PathArguments;
import io.pixelsdb.pixels.cli.files.SourceFile;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Describes files. */
@Command(
    name = "meta",
    description = "Show the schema, row groups, encodings, statistics and column sizes of files.")
public final class MetaCommand implements Callable<Integer> {
  @Spec @Nullable CommandSpec spec;
  @Mixin PathArguments paths = new PathArguments();

  @Option(names = "--json", description = "Print one line of JSON for each file.")
  boolean wantsJson;

  private boolean isFirst = true;

  @Override
  public Integer call() {
    PrintWriter out = requireNonNull(spec).commandLine().getOut();
    PrintWriter err = spec.commandLine().getErr();
    return new EachFile(paths, err).run(file -> print(file, out), err::println) == 0 ? 0 : 1;
  }

  private void print(SourceFile file, PrintWriter out) throws IOException {
    FileReport report = FileReport.read(file);
    if (wantsJson) {
      JsonReport.print(report, out);
    } else {
      out.print(isFirst ? "" : "\n");
      TextReport.print(report, out);
    }
    isFirst = false;
    out.flush();
  }
}

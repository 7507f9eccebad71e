package io.pixelsdb.pixels.cli.output;

import static java.util.stream.Collectors.joining;

import java.io.PrintWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prints rows for other programs: values as they are, and no header. */
public final class TabSeparatedPrinter implements ResultPrinter {
  private final PrintWriter out;

  public TabSeparatedPrinter(PrintWriter out) {
    this.out = out;
  }

  @Override
  public void row(List<@Nullable String> values) {
    out.println(values.stream().map(ResultPrinter::cell).collect(joining("\t")));
  }

  @Override
  public void close() {
    out.flush();
  }
}

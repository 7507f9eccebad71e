package io.pixelsdb.pixels.cli.cat;

import static java.util.Objects.requireNonNull;

import io.pixelsdb.pixels.cli.files.BatchSink;
import io.pixelsdb.pixels.cli.files.PathArguments;
import io.pixelsdb.pixels.cli.files.PixelsFiles;
import io.pixelsdb.pixels.cli.files.SourceFile;
import io.pixelsdb.pixels.cli.files.ZoneOption;
import io.pixelsdb.pixels.cli.output.Failures;
import io.pixelsdb.pixels.cli.text.DelimitedLines;
import io.pixelsdb.pixels.cli.text.JsonLines;
import io.pixelsdb.pixels.format.filter.Filter;
import io.pixelsdb.pixels.format.read.BatchReader;
import io.pixelsdb.pixels.format.read.PixelsReader;
import io.pixelsdb.pixels.format.read.Scan;
import io.pixelsdb.pixels.format.schema.Column;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.vector.Batch;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Prints rows. */
@Command(
    name = "cat",
    description = "Print the rows of files, as JSON Lines, a table or CSV.",
    sortOptions = false,
    footer = {
      "%nExample:",
      "  pixels cat orders/ -c id,total -w \"day >= '2024-02-01'\" -n 20 -f table"
    })
public final class CatCommand implements Callable<Integer> {
  enum Format {
    JSON,
    TABLE,
    CSV,
    TSV;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  @Spec @Nullable CommandSpec spec;
  @Mixin PathArguments paths = new PathArguments();

  @Option(
      names = {"-c", "--columns"},
      split = ",",
      paramLabel = "NAME",
      description = "Only these columns, in this order.")
  List<String> columns = new ArrayList<>();

  @Option(
      names = {"-w", "--where"},
      paramLabel = "CONDITION",
      description =
          "Only rows that pass this SQL condition: comparisons with constants, IN, BETWEEN, LIKE,"
              + " IS NULL, AND, OR and NOT.")
  @Nullable String condition;

  @Option(
      names = {"-n", "--limit"},
      paramLabel = "ROWS",
      description = "No more than this many rows in all.")
  long limit = Long.MAX_VALUE;

  @Option(
      names = {"-f", "--format"},
      paramLabel = "FORMAT",
      description = "One of ${COMPLETION-CANDIDATES}. Default: json.")
  Format format = Format.JSON;

  @Mixin ZoneOption zone = new ZoneOption();

  @Override
  public Integer call() throws IOException {
    PrintWriter out = requireNonNull(spec).commandLine().getOut();
    if (limit < 0) {
      throw new ParameterException(spec.commandLine(), "--limit cannot be negative");
    }
    List<SourceFile> files = paths.files();
    if (format == Format.JSON && columns.isEmpty() && condition == null && zone.id() == null) {
      // Each row names its own columns, so the files need not agree.
      for (int i = 0; i < files.size() && limit > 0 && !out.checkError(); i++) {
        try (PixelsReader reader = PixelsReader.open(files.get(i).open());
            BatchSink sink = new JsonLines(out, reader.schema())) {
          print(reader, Scan.ALL, sink, out);
        }
      }
    } else if (!files.isEmpty()) {
      printAsOneTable(files, out);
    }
    return 0;
  }

  private void printAsOneTable(List<SourceFile> files, PrintWriter out) throws IOException {
    PixelsFiles table = new PixelsFiles(files, zone.id());
    Schema schema = table.schema();
    Schema shown;
    Filter filter;
    try {
      shown =
          columns.isEmpty()
              ? schema
              : Schema.of(
                  columns.stream()
                      .map(name -> schema.column(schema.indexOf(name.strip())))
                      .toList());
      filter = condition == null ? Filter.TRUE : ConditionParser.parse(condition, schema);
    } catch (IllegalArgumentException e) {
      throw new ParameterException(requireNonNull(spec).commandLine(), Failures.reason(e), e);
    }
    List<String> names = shown.columns().stream().map(Column::name).toList();
    for (String used : Stream.concat(names.stream(), columnsOf(filter)).toList()) {
      table.checkZone(used);
    }
    Scan scan = Scan.ALL.select(names).where(filter);
    try (BatchSink sink = sink(out, shown)) {
      for (int i = 0; i < files.size() && limit > 0 && !out.checkError(); i++) {
        try (PixelsReader reader = PixelsReader.open(files.get(i).open())) {
          print(reader, table.as(schema, reader, scan), sink, out);
        }
      }
    }
  }

  private static Stream<String> columnsOf(Filter filter) {
    return Stream.concat(
        filter.path().stream().limit(1), filter.operands().stream().flatMap(CatCommand::columnsOf));
  }

  private void print(PixelsReader reader, Scan scan, BatchSink sink, PrintWriter out)
      throws IOException {
    BatchReader batches = reader.batches(scan.first(limit));
    for (Batch batch = batches.newBatch(); !out.checkError() && batches.next(batch); ) {
      sink.write(batch);
      limit -= batch.size();
    }
  }

  private BatchSink sink(PrintWriter out, Schema schema) throws IOException {
    return switch (format) {
      case JSON -> new JsonLines(out, schema);
      case TABLE -> new TableSink(out, schema);
      case CSV -> new DelimitedLines(out, schema, DelimitedLines.Style.CSV);
      case TSV -> new DelimitedLines(out, schema, DelimitedLines.Style.TSV);
    };
  }
}

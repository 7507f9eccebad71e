package io.pixelsdb.pixels.cli.convert;

import static java.util.Objects.requireNonNull;

import io.pixelsdb.pixels.cli.convert.delimited.DelimitedImporter;
import io.pixelsdb.pixels.cli.convert.delimited.DelimitedOptions;
import io.pixelsdb.pixels.cli.convert.json.JsonImporter;
import io.pixelsdb.pixels.cli.convert.orc.OrcImporter;
import io.pixelsdb.pixels.cli.convert.parquet.ParquetImporter;
import io.pixelsdb.pixels.cli.files.Locations;
import io.pixelsdb.pixels.cli.files.NewFile;
import io.pixelsdb.pixels.cli.files.SourceFile;
import io.pixelsdb.pixels.cli.files.ZoneOption;
import io.pixelsdb.pixels.cli.output.Amounts;
import io.pixelsdb.pixels.cli.output.Printable;
import io.pixelsdb.pixels.cli.output.Progress;
import io.pixelsdb.pixels.cli.text.ValueParser;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.settings.Settings;
import io.pixelsdb.pixels.format.write.PixelsWriter;
import io.pixelsdb.pixels.format.write.WriteOptions;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Converts files to and from Pixels. */
@Command(
    name = "convert",
    description = {
      "Convert CSV, TSV, TPC-H .tbl, JSON Lines, Parquet or ORC to Pixels, or back.",
      "The extensions name the formats. Types are inferred from all of a text, and shown."
    },
    sortOptions = false,
    footer = {
      "%nExamples:",
      "  pixels convert sales.csv sales.pxl --schema 'zip string, total decimal(9,2)'",
      "  pixels convert hdfs://lake/orders orders.parquet"
    })
public final class ConvertCommand implements Callable<Integer> {
  private static final Pattern PARTITION = Pattern.compile("/([^/=]+)=[^/]*/");

  @Spec @Nullable CommandSpec spec;

  @Parameters(
      index = "0",
      paramLabel = "IN",
      description = "A file or folder, local or as a Hadoop URI.")
  String input = "";

  @Parameters(index = "1", paramLabel = "OUT", description = "The file to write.")
  String output = "";

  @Option(names = "--overwrite", description = "Replace OUT, once the new file is complete.")
  boolean overwrites;

  @Option(
      names = "--from",
      paramLabel = "FORMAT",
      description = "The format of IN, whatever its name: ${COMPLETION-CANDIDATES}.")
  @Nullable FileFormat from;

  @Option(names = "--to", paramLabel = "FORMAT", description = "The format of OUT.")
  @Nullable FileFormat to;

  @Option(
      names = "--compression",
      paramLabel = "CODEC",
      description =
          "none, lz4 or zstd, for Pixels, Parquet or ORC. Default: none, Snappy and zstd.")
  @Nullable String compression;

  @Option(
      names = "--set",
      paramLabel = "KEY=VALUE",
      description = "A Pixels setting, such as pixels.bloom.filter.columns=id.")
  Map<String, String> settings = new HashMap<>();

  @Option(
      names = "--schema",
      paramLabel = "COLUMNS",
      description =
          "Types for some or all columns of a text: 'id bigint, zip string'. Without a header, all"
              + " columns in order.")
  @Nullable String givenSchema;

  @Mixin ZoneOption zone = new ZoneOption();
  @Mixin DelimitedOptions delimited = new DelimitedOptions();

  @Override
  public Integer call() throws IOException {
    FileFormat target =
        to != null ? to : FileFormat.ofName(output).orElseThrow(() -> unknown(output, "--to"));
    WriteOptions options = writeOptions();
    delimited
        .problem()
        .ifPresent(problem -> {
          throw misuse(problem);
        });
    List<SourceFile> files = SourceFile.listSome(input);
    if (Locations.isInside(output, input)
        && !Locations.local(input).map(Files::isRegularFile).orElse(false)) {
      throw misuse(
          output + " lies inside " + input + ", whose rows it would repeat. Write it elsewhere");
    }
    FileFormat source = from != null ? from : formatOf(files);
    checkOptions(source, target);
    checkNotPartitioned(files);

    PrintWriter err = requireNonNull(spec).commandLine().getErr();
    long rows;
    try (NewFile file = NewFile.create(output, overwrites, settings::get)) {
      rows =
          source == FileFormat.PIXELS
              ? new Export(files, zone.id(), err).to(target, file, options, compression)
              : importAll(importer(source), files, file, options, err);
    }
    err.println("Wrote " + Amounts.count(rows, "row") + " to " + output);
    return 0;
  }

  private static long importAll(
      Importer importer, List<SourceFile> files, NewFile out, WriteOptions options, PrintWriter err)
      throws IOException {
    Schema schema = importer.findSchema(files, err);
    err.println("Columns: " + Printable.of(schema.toString()));
    try (PixelsWriter writer = PixelsWriter.create(out, schema, options);
        Progress progress = new Progress(err, "Converting", SourceFile.totalLength(files))) {
      for (SourceFile file : files) {
        importer.copy(file, schema, writer, progress.step(file.length()));
      }
      writer.commit();
      return writer.rowCount();
    }
  }

  private Importer importer(FileFormat format) {
    boolean truncatesNanos = Settings.TRUNCATE_NANOS.get(settings::get);
    Schema given;
    try {
      given = givenSchema == null ? Schema.of() : Schema.parse(givenSchema);
    } catch (IllegalArgumentException e) {
      throw misuse("--schema: " + e.getMessage());
    }
    return switch (format) {
      case PARQUET -> new ParquetImporter(truncatesNanos);
      case ORC -> new OrcImporter(truncatesNanos);
      case JSONL -> new JsonImporter(given, new ValueParser(truncatesNanos));
      default ->
          new DelimitedImporter(format.style(), delimited, given, new ValueParser(truncatesNanos));
    };
  }

  private WriteOptions writeOptions() {

    compression = compression != null ? compression : settings.get(Settings.COMPRESSION.key());
    if (compression != null) {
      compression = compression.toLowerCase(Locale.ROOT);
      settings.put(Settings.COMPRESSION.key(), compression);
    }
    try {
      Settings.checkKeys(settings.keySet());
      return WriteOptions.from(settings::get);
    } catch (IllegalArgumentException e) {
      throw misuse(String.valueOf(e.getMessage()));
    }
  }

  /** Engines often give their Pixels files no extension. */
  private FileFormat formatOf(List<SourceFile> files) {
    Set<FileFormat> formats = EnumSet.noneOf(FileFormat.class);
    for (SourceFile file : files) {
      Optional<FileFormat> format = FileFormat.ofName(file.name());
      if (format.isEmpty() && file.name().matches(".*\\.\\p{Alpha}\\w*")) {
        throw unknown(file.name(), "--from");
      }
      formats.add(format.orElse(FileFormat.PIXELS));
    }
    if (formats.size() > 1) {
      throw misuse(input + " has files of several formats: " + formats);
    }
    return formats.iterator().next();
  }

  private void checkOptions(FileFormat source, FileFormat target) {
    if (source != FileFormat.PIXELS && target != FileFormat.PIXELS) {
      throw misuse("IN is " + source + " and OUT is " + target + ", but one must be Pixels (.pxl)");
    } else if (givenSchema != null && !source.isText()) {
      throw misuse("--schema is for reading text, but IN is " + source);
    } else if (delimited.isUsed() && !source.isDelimited()) {
      throw misuse("The options for reading CSV do not apply, since IN is " + source);
    } else if (zone.id() != null && source != FileFormat.PIXELS) {
      throw misuse("--zone is for reading Pixels files, but IN is " + source);
    } else if (compression != null && target.isText()) {
      throw misuse("Only Pixels, Parquet and ORC can be compressed, but OUT is " + target);
    }
  }

  private void checkNotPartitioned(List<SourceFile> files) throws IOException {
    Set<List<String>> partitions = new HashSet<>();
    for (SourceFile file : files) {
      String folders = file.name().replace("/", "//");
      partitions.add(PARTITION.matcher(folders).results().map(match -> match.group()).toList());
    }
    if (partitions.size() > 1) {
      throw new IOException(
          input
              + " has several partitions, whose values are only in the names of its folders and"
              + " would be lost. Convert each partition's folder, or copy the table in SQL");
    }
  }

  private ParameterException unknown(String name, String option) {
    return misuse(
        "The extension of "
            + name
            + " names no format. Add "
            + option
            + " with one of "
            + Arrays.toString(FileFormat.values()));
  }

  private ParameterException misuse(String problem) {
    return new ParameterException(requireNonNull(spec).commandLine(), problem);
  }
}

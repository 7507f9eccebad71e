package io.pixelsdb.pixels.cli.convert;

import io.pixelsdb.pixels.cli.text.DelimitedLines;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The formats that can be converted. */
enum FileFormat {
  PIXELS("pxl"),
  CSV("csv"),
  TSV("tsv", "tab"),
  TBL("tbl"),
  JSONL("jsonl", "ndjson", "json"),
  PARQUET("parquet"),
  ORC("orc");

  private final String extensions;

  FileFormat(String... extensions) {
    this.extensions = String.join("|", extensions);
  }

  /** The TPC-H generator numbers its parts after the extension. */
  static Optional<FileFormat> ofName(String name) {
    return Stream.of(values())
        .filter(format -> name.matches("(?is).*\\.(?:" + format.extensions + ")(?:\\.\\d+)?"))
        .findFirst();
  }

  boolean isDelimited() {
    return this == CSV || this == TSV || this == TBL;
  }

  boolean isText() {
    return isDelimited() || this == JSONL;
  }

  DelimitedLines.Style style() {
    return DelimitedLines.Style.valueOf(name());
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}

package io.pixelsdb.pixels.cli.files;

import java.time.ZoneId;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The time zone in which {@link PixelsFiles} are read as one table. */
public final class ZoneOption {
  @Option(
      names = "--zone",
      paramLabel = "ZONE",
      description =
          "The time zone of wall-clock timestamps, if other Pixels files have instants in the same column.")
  @Nullable ZoneId id;

  public @Nullable ZoneId id() {
    return id;
  }
}

package io.pixelsdb.pixels.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** Runs each file tool once, so that the launcher can archive the classes that they load. */
final class Rehearsal {
  private Rehearsal() {}

  public static void main(String[] arguments) throws IOException {
    Path folder = Files.createTempDirectory("pixels-rehearsal");
    try {
      Path csv = Files.writeString(folder.resolve("a.csv"), "n,t,d,x\n1,a,2024-02-29,1.50\n");
      Path table = folder.resolve("table");
      run("convert", csv, table.resolve("a.pxl"));
      for (String format : List.of("tsv", "jsonl", "parquet", "orc")) {
        run("convert", table, folder.resolve("a." + format));
        run(
            "convert",
            folder.resolve("a." + format),
            table.resolve(format + ".pxl"),
            "--compression=zstd");
      }
      run("meta", table);
      run("verify", table);
      run("cat", table, "--where=n > 0 and t like 'a%'", "--format=table");
    } finally {
      FileUtils.deleteDirectory(folder.toFile());
    }
  }

  private static void run(Object... arguments) {
    PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
    PixelsCommand.run(
        nowhere, nowhere, Stream.of(arguments).map(Object::toString).toArray(String[]::new));
  }
}

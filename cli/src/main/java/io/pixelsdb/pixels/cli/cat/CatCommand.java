package io.pixelsdb.pixels.cli.cat;

import static java.util.Objects.requireNonNull;

import io.pixelsdb.pixels.format.io.InputFile;
import io.pixelsdb.pixels.format.io.Resources;
import io.pixelsdb.pixels.format.read.BatchReader;
import io.pixelsdb.pixels.format.read.PixelsReader;
import io.pixelsdb.pixels.format.read.Scan;
import io.pixelsdb.pixels.format.vector.Batch;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Prints rows as JSON Lines. */
@Command(name = "cat", description = "Print the rows of files as JSON Lines.")
public final class CatCommand implements Callable<Integer> {
  @Spec @Nullable CommandSpec spec;

  @Parameters(
      arity = "1..*",
      paramLabel = "PATH",
      description = "A file or folder, local or as a Hadoop URI.")
  List<String> paths = new ArrayList<>();

  @Override
  public Integer call() throws IOException {
    PrintWriter out = requireNonNull(spec).commandLine().getOut();
    for (Resources.Step<InputFile> file : InputPaths.resolve(paths)) {
      try (PixelsReader reader = PixelsReader.open(file.run());
          JsonLines lines = new JsonLines(out, reader.schema())) {
        BatchReader batches = reader.batches(Scan.ALL);
        for (Batch batch = batches.newBatch(); batches.next(batch); ) {
          lines.write(batch);
          // The reader of a pipe has had enough, or the disk is full.
          if (out.checkError()) {
            return 1;
          }
        }
      }
    }
    return 0;
  }
}

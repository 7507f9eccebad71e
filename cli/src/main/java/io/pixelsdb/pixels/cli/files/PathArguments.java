package io.pixelsdb.pixels.cli.files;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Parameters;

/** The files and folders that a subcommand reads. */
public final class PathArguments {
  @Parameters(
      arity = "1..*",
      paramLabel = "PATH",
      description = "A file or folder, local or as a Hadoop URI.")
  List<String> names = new ArrayList<>();

  public List<String> names() {
    return names;
  }

  public List<SourceFile> files() throws IOException {
    List<SourceFile> files = new ArrayList<>();
    for (String name : names) {
      files.addAll(SourceFile.list(name));
    }
    return files;
  }
}

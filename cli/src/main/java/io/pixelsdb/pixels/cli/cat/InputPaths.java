package io.pixelsdb.pixels.cli.cat;

import io.pixelsdb.pixels.format.hadoop.HadoopFiles;
import io.pixelsdb.pixels.format.hadoop.TableFiles;
import io.pixelsdb.pixels.format.io.InputFile;
import io.pixelsdb.pixels.format.io.LocalInputFile;
import io.pixelsdb.pixels.format.io.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;

/** Finds the files that a command line names. */
final class InputPaths {
  private static final Pattern URI_SCHEME = Pattern.compile("file:/|[a-zA-Z][a-zA-Z0-9+.-]*://");

  private InputPaths() {}

  /** Returns a way to open each file. A folder stands for the data files in it, at any depth. */
  static List<Resources.Step<InputFile>> resolve(List<String> names) throws IOException {
    List<Resources.Step<InputFile>> files = new ArrayList<>();
    for (String name : names) {
      if (URI_SCHEME.matcher(name).lookingAt()) {
        addAll(new org.apache.hadoop.fs.Path(name), files);
      } else if (Files.isDirectory(Path.of(name))) {
        addAll(new org.apache.hadoop.fs.Path(Path.of(name).toUri()), files);
      } else if (Files.exists(Path.of(name))) {
        // Starting Hadoop would take longer than most files do.
        files.add(() -> LocalInputFile.open(Path.of(name)));
      } else {
        throw new NoSuchFileException(name);
      }
    }
    return files;
  }

  private static void addAll(org.apache.hadoop.fs.Path path, List<Resources.Step<InputFile>> files)
      throws IOException {
    Configuration conf = new Configuration();
    TableFiles.list(path, conf)
        .forEach(file -> files.add(() -> HadoopFiles.open(file.getPath(), file.getLen(), conf)));
  }
}

package io.pixelsdb.pixels.cli.files;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;

/** Reads a name on the command line as a local path or a Hadoop URI. */
public final class Locations {
  private static final Pattern URI_SCHEME = Pattern.compile("file:/|[a-zA-Z][a-zA-Z0-9+.-]*://");

  private Locations() {}

  /** Empty for another file system. Starting Hadoop would take longer than most local work does. */
  public static Optional<Path> local(String name) {
    if (!URI_SCHEME.matcher(name).lookingAt()) {
      return Optional.of(Path.of(name));
    }
    URI uri = new org.apache.hadoop.fs.Path(name).toUri();
    return uri.getScheme().equals("file") && uri.getAuthority() == null
        ? Optional.of(Path.of(uri.getPath()))
        : Optional.empty();
  }

  public static org.apache.hadoop.fs.Path hadoop(String name) {
    return local(name)
        .map(path -> new org.apache.hadoop.fs.Path(path.toUri()))
        .orElseGet(() -> new org.apache.hadoop.fs.Path(name));
  }

  /** Refuses a folder, since the system's error on reading one does not name it. */
  public static Path requireFile(Path path) throws IOException {
    if (Files.isDirectory(path)) {
      throw new IOException(path + " is a folder, not a file");
    }
    return path;
  }

  /** Whether a file, which need not exist, lies at any depth in a folder. */
  public static boolean isInside(String file, String folder) throws IOException {
    String parent = canonical(folder);
    return canonical(file).startsWith(parent.endsWith("/") ? parent : parent + "/");
  }

  private static String canonical(String name) throws IOException {
    Path local = local(name).orElse(null);
    return local != null
        ? local.toFile().getCanonicalPath()
        : hadoop(name).getFileSystem(configuration()).makeQualified(hadoop(name)).toString();
  }

  public static Configuration configuration() {
    Configuration conf = new Configuration();
    // After Ctrl-C, the file system must stay open until partial output is removed.
    conf.setBoolean("fs.automatic.close", false);
    return conf;
  }
}

package io.pixelsdb.pixels.format.internal.table;

import static java.util.Objects.requireNonNull;

import io.pixelsdb.pixels.format.internal.hadoop.Entries;
import io.pixelsdb.pixels.format.internal.hadoop.FileSystems;
import io.pixelsdb.pixels.format.internal.work.Parallel;
import io.pixelsdb.pixels.format.internal.work.Resources;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.AccessControlException;

/** Files that are named one by one, as by a glob, pass by the manifests of their directory. */
public final class NamedFiles {
  private NamedFiles() {}

  /** Refuses them if {@link TableFiles} would leave one out. */
  public static void checkListed(Collection<FileStatus> named, Configuration conf)
      throws IOException {
    Map<Path, List<FileStatus>> byDirectory =
        named.stream()
            .collect(Collectors.groupingBy(file -> TableFiles.partitionOf(file.getPath())));
    FileSystems fileSystems = new FileSystems(conf);
    List<Resources.Step<Optional<Path>>> looks = new ArrayList<>();
    for (Path directory : byDirectory.keySet()) {
      FileSystem fileSystem = fileSystems.of(directory);
      looks.add(
          () -> hasManifest(fileSystem, directory) ? Optional.of(directory) : Optional.empty());
    }
    for (Optional<Path> inDoubt : Parallel.map(looks, Resources.Step::run)) {
      if (inDoubt.isPresent()) {
        checkAmong(
            requireNonNull(byDirectory.get(inDoubt.get())),
            new HashSet<>(TableFiles.list(inDoubt.get(), conf)));
      }
    }
  }

  /** Refuses them unless each that can have rows is among the listed ones. */
  public static void checkAmong(Collection<FileStatus> named, Set<FileStatus> listed)
      throws IOException {
    for (FileStatus file : named) {
      if (file.getLen() > 0 && !TableFiles.isHidden(file) && !listed.contains(file)) {
        throw new IOException(
            file.getPath()
                + " is being written or replaced, or its job was killed. Read its directory, not its files one by one");
      }
    }
  }

  private static boolean hasManifest(FileSystem fileSystem, Path directory) throws IOException {
    try {
      return Entries.of(fileSystem, directory).stream().anyMatch(TableFiles::isManifest);
    } catch (AccessControlException | AccessDeniedException e) {
      // Then no glob has found the files either, and whoever named them wants just those.
      return false;
    }
  }
}

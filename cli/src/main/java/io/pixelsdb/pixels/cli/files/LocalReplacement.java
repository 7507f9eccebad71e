package io.pixelsdb.pixels.cli.files;

import io.pixelsdb.pixels.format.io.OutputFile;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.Set;

/** The successor of a local file. Nobody may read it who could not read the old one. */
final class LocalReplacement implements OutputFile {
  private final Path path;
  private final PosixFileAttributes old;
  private final Path staged;
  private final OutputStream stream;

  LocalReplacement(Path path) throws IOException {
    this.path = path;
    this.old = Files.readAttributes(path, PosixFileAttributes.class);
    this.staged =
        Files.createFile(
            path.resolveSibling(OutputFile.temporaryName()),
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    this.stream = new BufferedOutputStream(Files.newOutputStream(staged), 64 << 10);
  }

  @Override
  public String name() {
    return path.toString();
  }

  @Override
  public OutputStream stream() {
    return stream;
  }

  @Override
  public void commit() throws IOException {
    stream.close();
    Set<PosixFilePermission> permissions = new HashSet<>(old.permissions());
    try {
      Files.getFileAttributeView(staged, PosixFileAttributeView.class).setGroup(old.group());
    } catch (FileSystemException notAMember) {
      permissions.removeAll(PosixFilePermissions.fromString("---rwx---"));
    }
    Files.setPosixFilePermissions(staged, permissions);
    Files.move(staged, path, StandardCopyOption.ATOMIC_MOVE);
  }

  @Override
  public void discard() throws IOException {
    try {
      stream.close();
    } finally {
      Files.deleteIfExists(staged);
    }
  }
}

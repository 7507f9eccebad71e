package io.pixelsdb.pixels.format.internal.io;

import io.pixelsdb.pixels.format.io.OutputFile;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** A new file of a {@code java.nio} file system. It appears when it is complete. */
public final class LocalOutputFile implements OutputFile {
  private final Path path;
  private final Path temporary;
  private final OutputStream stream;

  private LocalOutputFile(Path path) throws IOException {
    this.path = path;
    this.temporary = path.resolveSibling(OutputFile.temporaryName());
    this.stream =
        new BufferedOutputStream(
            Files.newOutputStream(temporary, StandardOpenOption.CREATE_NEW), 64 << 10);
  }

  /** Starts the file, which must not exist. */
  public static OutputFile create(Path path) throws IOException {
    if (Files.exists(path)) {
      throw new FileAlreadyExistsException(path.toString(), null, "already exists");
    }
    Path directory = path.toAbsolutePath().getParent();
    if (directory != null && !Files.isDirectory(directory)) {
      Files.createDirectories(directory);
    }
    return new LocalOutputFile(path);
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
    Files.move(temporary, path);
  }

  @Override
  public void discard() throws IOException {
    try {
      stream.close();
    } finally {
      Files.deleteIfExists(temporary);
    }
  }
}

package io.pixelsdb.pixels.local;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;

/** Exclusive use of a warehouse's directory, until this is closed or the process ends. */
final class DirectoryLock implements Closeable {
  /** Closing any channel of a file drops this process's lock on it, so none is opened twice. */
  private static final Set<Path> HELD = new HashSet<>();

  private final Path directory;
  private final FileChannel channel;

  private DirectoryLock(Path directory, FileChannel channel) {
    this.directory = directory;
    this.channel = channel;
  }

  static DirectoryLock acquire(Path directory) throws IOException {
    synchronized (HELD) {
      if (HELD.contains(directory)) {
        throw new EngineException("The warehouse " + directory + " is in use by this process");
      }
      FileChannel channel = FileChannel.open(directory.resolve("warehouse.lock"), CREATE, WRITE);
      if (channel.tryLock() == null) {
        channel.close();
        throw new EngineException("The warehouse " + directory + " is in use by another process");
      }
      HELD.add(directory);
      return new DirectoryLock(directory, channel);
    }
  }

  @Override
  public void close() throws IOException {
    synchronized (HELD) {
      channel.close();
      HELD.remove(directory);
    }
  }
}

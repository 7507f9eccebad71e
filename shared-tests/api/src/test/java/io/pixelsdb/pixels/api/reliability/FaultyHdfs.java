package io.pixelsdb.pixels.api.reliability;

import java.io.File;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.util.Progressable;

/** The engines' client of HDFS, which obeys the current {@link Fault}. Its reads are short. */
public final class FaultyHdfs extends DistributedFileSystem {
  /** The setting that names the local directory of the faults. */
  static final String DIRECTORY = "faults.directory";

  static final String RULE = "rule";
  static final String HANG = "hang";
  static final String STRUCK = "struck";
  static final String MESSAGE = "Injected failure";
  private static final int MAX_READ_BYTES = 3001;

  @Override
  public boolean rename(Path from, Path to) throws IOException {
    call("rename", to);
    return super.rename(from, to);
  }

  @Override
  public boolean delete(Path path, boolean recursive) throws IOException {
    call("delete", path);
    return super.delete(path, recursive);
  }

  @Override
  public FSDataInputStream open(Path path, int bufferSize) throws IOException {
    FSDataInputStream in = super.open(path, bufferSize);
    return new FSDataInputStream(
        new FSInputStream() {
          @Override
          public int read(long position, byte[] target, int offset, int length) throws IOException {
            call("read", path);
            return in.read(position, target, offset, Math.min(length, MAX_READ_BYTES));
          }

          @Override
          public int read(byte[] target, int offset, int length) throws IOException {
            return in.read(target, offset, Math.min(length, MAX_READ_BYTES));
          }

          @Override
          public int read() throws IOException {
            return in.read();
          }

          @Override
          public void seek(long position) throws IOException {
            in.seek(position);
          }

          @Override
          public long getPos() throws IOException {
            return in.getPos();
          }

          @Override
          public boolean seekToNewSource(long position) {
            return false;
          }

          @Override
          public void close() throws IOException {
            in.close();
            call("close-input", path);
          }
        });
  }

  @Override
  public FSDataOutputStream create(
      Path path,
      FsPermission permission,
      boolean overwrite,
      int bufferSize,
      short replication,
      long blockSize,
      Progressable progress)
      throws IOException {
    FSDataOutputStream file =
        super.create(path, permission, overwrite, bufferSize, replication, blockSize, progress);
    return new FSDataOutputStream(
        new FilterOutputStream(file) {
          // Struck in the middle, with the first half on the data node.
          @Override
          public void write(byte[] bytes, int offset, int length) throws IOException {
            file.write(bytes, offset, length / 2);
            file.hflush();
            call("write", path);
            file.write(bytes, offset + length / 2, length - length / 2);
          }

          // Struck before the last bytes have left.
          @Override
          public void close() throws IOException {
            call("close-output", path);
            file.close();
          }
        },
        null);
  }

  private void call(String kind, Path path) throws IOException {
    File file = new File(getConf().get(DIRECTORY), RULE);
    List<String> rule = read(file);
    if (rule.isEmpty() || !(kind + " " + path.toUri().getPath()).matches(rule.get(1))) {
      return;
    }
    int turn = 0;
    while (!new File(rule.get(3), "turn-" + turn).createNewFile()) {
      turn++;
    }
    if (!List.of(rule.get(2).split(" ")).contains(Integer.toString(turn))) {
      return;
    }
    new File(rule.get(3), STRUCK + "-" + turn + "-" + ProcessHandle.current().pid())
        .createNewFile();
    if (!rule.get(0).equals(HANG)) {
      throw new IOException(MESSAGE + " of " + kind + " " + path);
    }
    // Like a call that hangs on a bad disk, it takes no notice of interrupts.
    boolean wasInterrupted = false;
    while (rule.equals(read(file))) {
      wasInterrupted |= Thread.interrupted();
      LockSupport.parkNanos(20_000_000);
    }
    if (wasInterrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private static List<String> read(File rule) throws IOException {
    try {
      return Files.readAllLines(rule.toPath());
    } catch (NoSuchFileException e) {
      return List.of();
    }
  }
}

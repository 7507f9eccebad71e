package io.pixelsdb.pixels.cli.files;

import io.pixelsdb.pixels.cli.output.Failures;
import io.pixelsdb.pixels.format.hadoop.HadoopFiles;
import io.pixelsdb.pixels.format.internal.io.LocalOutputFile;
import io.pixelsdb.pixels.format.io.OutputFile;
import io.pixelsdb.pixels.format.settings.Setting;
import io.pixelsdb.pixels.format.settings.SettingSource;
import io.pixelsdb.pixels.format.settings.Settings;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.jspecify.annotations.Nullable;

/**
 * A file that appears whole on {@link #commit} or not at all: closing it before, or Ctrl-C, removes
 * what was written and leaves any older file as it was.
 */
public final class NewFile implements OutputFile, Closeable {
  private final String name;
  private final Thread onExit = new Thread(this::discardOnExit);
  private final OutputFile file;

  /** The hidden name under which it is finished, if it replaces a file that is not local. */
  private final @Nullable String staged;

  private boolean isSettled;

  private NewFile(String name, boolean mayReplace, SettingSource settings) throws IOException {
    this.name = name;
    Path local = Locations.local(name).orElse(null);
    boolean exists = local != null ? Files.exists(local) : fileSystem().exists(hadoopPath());
    if (exists
        && (local != null
            ? !Files.isRegularFile(local)
            : fileSystem().getFileStatus(hadoopPath()).isDirectory())) {
      throw new IOException(name + " is a folder or a device. Name the file to write");
    } else if (exists && !mayReplace) {
      throw new IOException(name + " exists. To replace it, add --overwrite");
    }
    this.staged = exists && local == null ? OutputFile.temporaryName() : null;
    if (local != null) {
      this.file = exists ? new LocalReplacement(local) : LocalOutputFile.create(local);
    } else {
      Configuration conf = Locations.configuration();
      for (Setting<?> setting : Settings.ALL) {
        Optional.ofNullable(settings.get(setting.key()))
            .ifPresent(value -> conf.set(setting.key(), value));
      }
      this.file = HadoopFiles.create(staged == null ? hadoopPath() : hadoopSibling(staged), conf);
    }
  }

  public static NewFile create(String name, boolean mayReplace, SettingSource settings)
      throws IOException {
    NewFile file = new NewFile(name, mayReplace, settings);
    Runtime.getRuntime().addShutdownHook(file.onExit);
    return file;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public OutputStream stream() {
    return file.stream();
  }

  @Override
  public synchronized void commit() throws IOException {
    if (isSettled) {
      throw new IOException("Writing " + name + " was interrupted");
    }
    Path local = Locations.local(name).orElse(null);
    if (local != null) {
      // Hadoop would check the new file against the checksums of an old one.
      Files.deleteIfExists(local.resolveSibling("." + local.getFileName() + ".crc"));
    }
    file.commit();
    isSettled = true;
    if (staged != null) {
      replaceWith(staged);
    }
  }

  private void replaceWith(String hidden) throws IOException {
    fileSystem()
        .setPermission(
            hadoopSibling(hidden), fileSystem().getFileStatus(hadoopPath()).getPermission());
    if (!fileSystem().delete(hadoopPath(), false)
        || !fileSystem().rename(hadoopSibling(hidden), hadoopPath())) {
      throw new IOException(
          "Cannot replace " + name + ". The new file is " + hadoopSibling(hidden));
    }
  }

  @Override
  public synchronized void discard() throws IOException {
    if (!isSettled) {
      isSettled = true;
      file.discard();
    }
  }

  @Override
  public void close() throws IOException {
    discard();
    try {
      Runtime.getRuntime().removeShutdownHook(onExit);
    } catch (IllegalStateException exiting) {
      // After Ctrl-C, the failure that the hook caused is not worth a message.
      while (true) {
        java.util.concurrent.locks.LockSupport.park();
      }
    }
  }

  private void discardOnExit() {
    try {
      discard();
    } catch (IOException e) {
      System.err.println(Failures.describe(e));
    }
  }

  private org.apache.hadoop.fs.Path hadoopPath() {
    return Locations.hadoop(name);
  }

  private org.apache.hadoop.fs.Path hadoopSibling(String sibling) {
    return new org.apache.hadoop.fs.Path(hadoopPath().getParent(), sibling);
  }

  private FileSystem fileSystem() throws IOException {
    return hadoopPath().getFileSystem(Locations.configuration());
  }
}

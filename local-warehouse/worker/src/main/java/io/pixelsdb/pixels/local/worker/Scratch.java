package io.pixelsdb.pixels.local.worker;

import java.io.File;
import java.nio.file.Files;

/** A worker's temporary directory. The worker deletes it, since a killed parent cannot. */
public final class Scratch {
  /** The system property that names the directory. */
  public static final String PROPERTY = "pixels.worker.scratch";

  private Scratch() {}

  static void deleteOnExit() {
    File directory = new File(System.getProperty(PROPERTY));
    Runtime.getRuntime().addShutdownHook(new Thread(() -> delete(directory)));
  }

  /** Does what it can: the engine's own hooks are deleting some of these files meanwhile. */
  private static void delete(File file) {
    File[] children = Files.isSymbolicLink(file.toPath()) ? null : file.listFiles();
    if (children != null) {
      for (File child : children) {
        delete(child);
      }
    }
    file.delete();
  }
}

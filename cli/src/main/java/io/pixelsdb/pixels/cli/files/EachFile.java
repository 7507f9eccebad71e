package io.pixelsdb.pixels.cli.files;

import io.pixelsdb.pixels.cli.output.Failures;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Works through files, and goes on after one fails. */
public final class EachFile {
  /** The work on one file. */
  @FunctionalInterface
  public interface Task {
    void run(SourceFile file) throws IOException;
  }

  private final List<SourceFile> files = new ArrayList<>();
  private int failureCount;

  /** Lists the files, and reports each path that has none. */
  public EachFile(PathArguments paths, PrintWriter err) {
    for (String name : paths.names()) {
      try {
        files.addAll(SourceFile.listSome(name));
      } catch (IOException | RuntimeException | NoClassDefFoundError e) {
        err.println(describe(name, e));
        failureCount++;
      }
    }
  }

  public List<SourceFile> files() {
    return files;
  }

  /** Returns how many files and paths failed. */
  public int run(Task task, Consumer<String> errors) {
    for (SourceFile file : files) {
      try {
        task.run(file);
      } catch (IOException | RuntimeException | NoClassDefFoundError e) {
        errors.accept(describe(file.name(), e));
        failureCount++;
      }
    }
    return failureCount;
  }

  /** Among several paths, a message must say which one it is about. */
  private static String describe(String name, Throwable failure) {
    String reason = Failures.reason(failure);
    return "Error: " + (reason.contains(name) ? "" : name + ": ") + reason;
  }
}

package io.pixelsdb.pixels.cli.output;

import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import org.apache.hadoop.fs.UnsupportedFileSystemException;

/** Words a failure for the user, without a stack trace. */
public final class Failures {
  private static final String ADD_JAR = ". Add its jar to HADOOP_CLASSPATH";

  private Failures() {}

  public static String describe(Throwable failure) {
    return "Error: " + reason(failure);
  }

  public static String reason(Throwable failure) {
    if (failure instanceof UncheckedIOException && failure.getCause() != null) {
      return reason(failure.getCause());
    } else if (failure instanceof NoSuchFileException missing) {
      return missing.getFile() + " does not exist";
    } else if (failure instanceof AccessDeniedException denied) {
      return "no permission to use " + denied.getFile();
    } else if (failure instanceof FileAlreadyExistsException taken && taken.getReason() == null) {
      // From creating the folders of a path.
      return taken.getFile() + " is a file, not a folder";
    } else if (failure instanceof NotDirectoryException file) {
      return file.getFile() + " is a file, not a folder";
    } else if (failure.getClass() == RuntimeException.class
        && failure.getCause() instanceof ClassNotFoundException missing) {
      // How Hadoop reports a file system's class that its settings name.
      return missing.getMessage() + ADD_JAR;
    } else if (failure instanceof UnsupportedFileSystemException) {
      return failure.getMessage() + ADD_JAR;
    } else if (failure instanceof OutOfMemoryError) {
      return "out of memory. Allow more with, say, JDK_JAVA_OPTIONS=-Xmx8g";
    } else if (failure instanceof NoClassDefFoundError) {
      return "the class " + failure.getMessage() + " is missing" + ADD_JAR;
    } else if (failure instanceof CharacterCodingException) {
      return "the input is not UTF-8";
    }
    return failure.getMessage() == null ? failure.toString() : failure.getMessage();
  }
}

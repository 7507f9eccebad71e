package io.pixelsdb.pixels.api.child;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;

/** Compiles and runs the Java that the manual shows. */
public final class Examples {
  private Examples() {}

  /** The page's blocks, with their absolute paths moved below a folder. */
  public static List<String> of(String page, Path folder) throws IOException, URISyntaxException {
    // A child JVM has a working directory of its own.
    Path classes =
        Path.of(Examples.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    return Pattern.compile("```java\n(.*?)```", Pattern.DOTALL)
        .matcher(Files.readString(classes.resolve("../../../../docs").resolve(page)))
        .results()
        .map(block ->
            block.group(1).replaceAll("([\"`])/", "$1" + Matcher.quoteReplacement(folder + "/")))
        .toList();
  }

  /** Calls the only method of the class {@code Example}. */
  public static void run(Path folder, String source, Object... arguments) throws Exception {
    Path file =
        Files.writeString(
            Files.createTempDirectory(folder, "example").resolve("Example.java"), source);
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, errors, "-proc:none", file.toString()))
        .as(() -> errors.toString(UTF_8))
        .isZero();
    Thread thread = Thread.currentThread();
    ClassLoader before = thread.getContextClassLoader();
    try (URLClassLoader loader = new URLClassLoader(new URL[] {file.getParent().toUri().toURL()})) {
      // A job's tasks find their classes by it.
      thread.setContextClassLoader(loader);
      loader.loadClass("Example").getDeclaredMethods()[0].invoke(null, arguments);
    } finally {
      thread.setContextClassLoader(before);
    }
  }
}

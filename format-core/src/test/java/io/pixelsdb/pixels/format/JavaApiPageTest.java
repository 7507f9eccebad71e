package io.pixelsdb.pixels.format;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JavaApiPageTest {
  @Test
  void itsExamplesPrintWhatTheySay(@TempDir Path folder) throws Exception {
    String examples =
        Pattern.compile("```java\n(.*?)```", Pattern.DOTALL)
            .matcher(Files.readString(Path.of("../docs/java-api.md")))
            .results()
            .map(block -> block.group(1).replace("System.out::println", "printed::add"))
            .collect(joining());
    String imports =
        Stream.of("filter", "read", "schema", "vector", "write")
            .map(name -> "import io.pixelsdb.pixels.format." + name + ".*;")
            .collect(joining());
    Path source =
        Files.writeString(
            folder.resolve("Examples.java"),
            """
            %s import java.math.*; import java.nio.file.*; import java.util.*;
            public class Examples {
              public static void run(Path path, List<Object> printed) throws Exception { %s }
            }\
            """
                .formatted(imports, examples));
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", source.toString()))
        .isZero();

    List<Object> printed = new ArrayList<>();
    try (URLClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
      loader
          .loadClass("Examples")
          .getMethod("run", Path.class, List.class)
          .invoke(null, folder.resolve("a.pxl"), printed);
    }

    assertThat(printed).hasSize(1).allMatch(row -> examples.contains("// " + row));
  }
}

package io.pixelsdb.pixels.contract;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The packaged jars cannot clash with an engine's own libraries. */
class JarsIT {
  @EveryVersion
  @ParameterizedTest
  @EnumSource
  void holdOnlyClassesInOurPackages(Client client) throws IOException {
    try (ZipFile jar = new ZipFile(client.engine().version().pixelsJar().toFile())) {
      assertThat(jar.stream().map(ZipEntry::getName).filter(name -> name.endsWith(".class")))
          .contains("io/pixelsdb/pixels/hive/PixelsSerDe.class")
          .allMatch(name -> name.startsWith("io/pixelsdb/pixels/"));
    }
  }
}

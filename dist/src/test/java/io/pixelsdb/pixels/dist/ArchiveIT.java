package io.pixelsdb.pixels.dist;

import static org.assertj.core.api.Assertions.assertThat;

import io.pixelsdb.pixels.local.LocalHdfs;
import io.pixelsdb.pixels.local.LocalS3;
import io.pixelsdb.pixels.local.S3Connector;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** The command, unpacked far from the checkout. */
class ArchiveIT {
  @TempDir static Path folder;
  private static Path pixels;

  @BeforeAll
  static void unpack() throws IOException {
    String name = "pixels-" + Programs.VERSION;
    Path home = folder.resolve("my tools");
    try (FileSystem zip =
            FileSystems.newFileSystem(
                Path.of("target", name + ".zip"), Map.of("enablePosixFileAttributes", true));
        Stream<Path> entries = Files.walk(zip.getPath(name))) {
      for (Path entry : entries.filter(Files::isRegularFile).toList()) {
        Path copy = home.resolve(entry.toString());
        Files.createDirectories(copy.getParent());
        Files.setPosixFilePermissions(
            Files.copy(entry, copy), Files.getPosixFilePermissions(entry));
      }
    }
    pixels = Files.createSymbolicLink(folder.resolve("link"), home.resolve(name + "/pixels"));
  }

  @Test
  void inTheDemoEachEngineReadsTheOthersTableInBatches() throws Exception {
    assertThat(Programs.run(folder, Map.of(), pixels, "demo"))
        .contains("ColumnarToRow, BatchScan", "Execution mode: vectorized");
  }

  @Test
  @EnabledIfSystemProperty(named = "pixels.all.versions", matches = "true")
  void theFileToolsWorkOnHdfsAndS3() throws Exception {
    Files.writeString(folder.resolve("one.csv"), "id\n1\n");
    try (LocalHdfs hdfs = new LocalHdfs(Path.of("target/hdfs.log"));
        LocalS3 s3 = new LocalS3(Path.of("target/seaweedfs.log"))) {
      Map<String, String> environment = new S3Connector(s3.port(), Map.of()).forFileTools(folder);
      String first = hdfs.root() + "/t/a.pxl";
      String table = s3.root() + "/t";

      Programs.run(folder, environment, pixels, "convert", "one.csv", first);
      Programs.run(folder, environment, pixels, "convert", first, table + "/a.pxl");
      Programs.run(folder, environment, pixels, "convert", first, table + "/b.pxl");
      Programs.run(folder, environment, pixels, "compact", table);

      assertThat(Programs.run(folder, environment, pixels, "verify", table, first))
          .hasLineCount(2)
          .contains("compacted-", "OK, 2 rows", "OK, 1 row");
      assertThat(Programs.run(folder, environment, pixels, "cat", table, first))
          .isEqualTo("{\"id\":1}\n".repeat(3));
    }
  }

  @Test
  void aConversionThatIsStoppedLeavesOnlyTheOldFile() throws Exception {
    Files.writeString(folder.resolve("long.csv"), "id,name\n" + "1,a\n".repeat(5_000_000));
    Path target = Files.createDirectory(folder.resolve("stopped"));
    Path old = Files.writeString(target.resolve("a.pxl"), "old");

    Process convert =
        Programs.prepare(folder, Map.of(), pixels, "convert", "long.csv", old, "--overwrite")
            .start();
    while (convert.isAlive() && target.toFile().list().length == 1) {
      Thread.sleep(5);
    }
    // Its streams stay open, so that only the signal stops it.
    convert.toHandle().destroy();

    assertThat(convert.waitFor()).as("the status after SIGTERM").isEqualTo(143);
    assertThat(target.toFile().list()).containsExactly("a.pxl");
    assertThat(old).hasContent("old");
  }

  @Test
  void theFileToolsWork() throws Exception {
    Files.writeString(folder.resolve("in.csv"), "id,zip\n1,00501\n");

    Programs.run(folder, Map.of(), pixels, "convert", "in.csv", "a.pxl");
    Programs.run(folder, Map.of(), pixels, "convert", "a.pxl", "b.orc");
    Programs.run(folder, Map.of(), pixels, "convert", "b.orc", "c.pxl");

    assertThat(Programs.run(folder, Map.of(), pixels, "cat", "c.pxl"))
        .isEqualTo("{\"id\":1,\"zip\":\"00501\"}\n");
  }
}

package io.pixelsdb.pixels.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pixelsdb.pixels.format.hadoop.HadoopFiles;
import io.pixelsdb.pixels.format.internal.table.TableFiles;
import io.pixelsdb.pixels.format.read.PixelsReader;
import io.pixelsdb.pixels.format.read.Scan;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.write.PixelsWriter;
import io.pixelsdb.pixels.format.write.WriteOptions;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HadoopFilesTest {
  private final Configuration conf = new Configuration();
  @TempDir Path folder;

  private org.apache.hadoop.fs.Path path(String name) {
    return new org.apache.hadoop.fs.Path(folder.resolve(name).toUri());
  }

  private void touch(String... names) throws IOException {
    for (String name : names) {
      Files.createDirectories(folder.resolve(name).getParent());
      Files.writeString(folder.resolve(name), "x");
    }
  }

  @Test
  void aFileAppearsOnCommitAndReadsBackThroughAnyFileSystem() throws IOException {
    conf.set("fs.viewfs.mounttable.test.link./data", folder.toUri().toString());
    for (org.apache.hadoop.fs.Path path :
        List.of(path("a b.pxl"), new org.apache.hadoop.fs.Path("viewfs://test/data/view.pxl"))) {
      try (PixelsWriter writer =
          PixelsWriter.create(
              HadoopFiles.create(path, conf), Schema.parse("id int"), WriteOptions.DEFAULTS)) {
        writer.writeRow(7);
        assertThat(folder.resolve(path.getName())).doesNotExist();
        writer.commit();
      }
      try (PixelsReader reader = PixelsReader.open(HadoopFiles.open(path, conf))) {
        assertThat(reader.rows(Scan.ALL)).containsExactly(List.of(7));
      }
      assertThatThrownBy(() -> HadoopFiles.create(path, conf))
          .isInstanceOf(FileAlreadyExistsException.class);
    }
  }

  @Test
  void listingFindsDataAtAnyDepthAndNothingElse() throws IOException {
    touch(
        "t/000000_0",
        "t/HIVE_UNION_SUBDIR_1/000000_0",
        "t/_SUCCESS",
        "t/.000000_0.crc",
        "t/.hive-staging/000000_0",
        "t/_temporary/0/part",
        "t/new._COPYING_");
    Files.createFile(folder.resolve("t/000001_0"));
    assertThat(TableFiles.list(path("t"), conf))
        .extracting(FileStatus::getPath)
        .containsExactly(path("t/000000_0"), path("t/HIVE_UNION_SUBDIR_1/000000_0"));
    assertThat(TableFiles.listAll(List.of(path("absent")), conf)).containsExactly(List.of());
    assertThatThrownBy(() -> TableFiles.list(path("absent"), conf))
        .isInstanceOf(FileNotFoundException.class);
  }

  @Test
  void listingRefusesFilesThatWouldDoubleRows() throws IOException {
    touch(
        "upstream/v-0-ordered/a.pxl",
        "upstream/v-0-compact/b.pxl",
        "acid/delta_0000001_0000001_0000/000000_0");
    assertThatThrownBy(() -> TableFiles.list(path("upstream"), conf))
        .hasMessageContainingAll("v-0-ordered", "v-0-compact");
    assertThatThrownBy(() -> TableFiles.list(path("acid"), conf))
        .hasMessageContaining("transactional");
    assertThat(TableFiles.list(path("upstream/v-0-compact"), conf)).hasSize(1);
  }
}

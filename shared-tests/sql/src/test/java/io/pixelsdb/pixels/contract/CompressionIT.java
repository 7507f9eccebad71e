package io.pixelsdb.pixels.contract;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CompressionIT extends Contract {
  private long tableBytes() throws IOException {
    try (Stream<Path> files = Files.walk(directory("t"))) {
      return files.filter(Files::isRegularFile).mapToLong(file -> file.toFile().length()).sum();
    }
  }

  @EveryVersion
  @ParameterizedTest
  @EnumSource
  void aTableMixesVersionsAndCodecs(Client writer) throws IOException {
    createNumbers(5000);
    create(writer, "(id INT, price DECIMAL(12,2), note STRING)");
    List<Long> sizes = new ArrayList<>();
    for (String codec : List.of("none", "lz4", "zstd")) {
      long before = sizes.stream().mapToLong(Long::longValue).sum();
      writer.run(
          "ALTER TABLE t SET TBLPROPERTIES ('pixels.compression'='" + codec + "')",
          "INSERT INTO t SELECT id, id * 0.25, concat('a remark on the order with number ', id) FROM numbers");
      sizes.add(tableBytes() - before);
    }

    assertThat(sizes.get(1)).isLessThan(sizes.get(0) / 2);
    assertThat(sizes.get(2)).isLessThan(sizes.get(1));
    assertRowsOnEveryPath(
        "SELECT count(*), sum(price), max(note) FROM t WHERE note LIKE '%99'",
        "150|95587.50|a remark on the order with number 999");
  }

  @Test
  void anUnknownCodecIsRefused() {
    assertRefused(
        "CREATE TABLE t (id INT) STORED AS PIXELS TBLPROPERTIES ('pixels.compression'='snappy')",
        "pixels.compression",
        "none, lz4 or zstd");
  }
}

package io.pixelsdb.pixels.contract;

import static io.pixelsdb.pixels.contract.Client.SPARK;
import static org.assertj.core.api.Assertions.assertThat;

import io.pixelsdb.pixels.contract.CountingProxy.Request;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class S3IT extends RemoteContract {
  @Override
  String root() {
    return RemoteStores.s3Root();
  }

  /**
   * Unlike S3, SeaweedFS goes on listing a directory that was moved away, and Hive fails on it.
   * From outside the table, Hive moves its result without that listing.
   */
  @Override
  String unionSettings() {
    return "hive.exec.stagingdir=/" + database + "/.staging";
  }

  /** These files are so small that opening one fetches all of it. */
  @ParameterizedTest
  @EnumSource(names = {"HIVE_ROWS", "HIVE_BATCHES", "SPARK_BATCHES"})
  void openingAListedFileCostsOneRequest(ReadPath path) {
    createRemote(SPARK, "(id BIGINT)");
    SPARK.run("INSERT INTO t SELECT id FROM range(1, 7, 1, 6)");
    List<Request> oneEach =
        listFiles("path").stream()
            .map(file -> new Request("GET", file.substring("s3a:/".length())))
            .toList();
    Runnable scan =
        () -> assertThat(path.rows("SELECT id FROM t")).isEqualTo(generate(6, Integer::toString));

    assertThat(oneEach).hasSize(6);
    assertThat(RemoteStores.s3Proxy().requestsDuring(scan))
        .filteredOn(request -> request.path().contains(".pxl"))
        .containsExactlyInAnyOrderElementsOf(oneEach);
  }
}

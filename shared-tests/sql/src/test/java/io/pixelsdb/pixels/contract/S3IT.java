package io.pixelsdb.pixels.contract;

import static io.pixelsdb.pixels.contract.Client.SPARK;
import static org.assertj.core.api.Assertions.assertThat;

import io.pixelsdb.pixels.contract.CountingProxy.Request;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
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

  /** The first attempt at the task finishes a file that the second does not write. */
  @ParameterizedTest
  @CsvSource({
    "sql.execution.datasources.SQLHadoopMapReduceCommitProtocol, magic",
    "sql.execution.datasources.SQLHadoopMapReduceCommitProtocol, directory",
    "internal.io.cloud.PathOutputCommitProtocol, magic",
    "internal.io.cloud.PathOutputCommitProtocol, directory"
  })
  void noCommitterKeepsAFailedAttemptOrLosesTheOldRows(String protocol, String committer) {
    createRemote(SPARK, "(id BIGINT)");
    String isFirstCall =
        "nvl(reflect('java.lang.System', 'setProperty', concat('%s.', id), 'seen'), '') <> 'seen'"
            .formatted(database);
    String overwritePath = "INSERT OVERWRITE DIRECTORY '%s' USING pixels ".formatted(uri());

    SPARK.with(
        "spark.sql.sources.commitProtocolClass=org.apache.spark.%s fs.s3a.committer.name=%s fs.s3a.committer.staging.tmp.path=%s spark.sql.files.maxRecordsPerFile=1"
            .formatted(protocol, committer, Path.of("target", "pending-uploads").toUri()),
        () -> {
          SPARK.run(
              "INSERT INTO t SELECT id FROM range(0, 5, 1, 1) WHERE CASE WHEN id < 2 THEN true WHEN id < 4 THEN %s ELSE assert_true(NOT %1$s) IS NOT NULL END"
                  .formatted(isFirstCall));
          assertRows("SELECT id FROM t", "0", "1");

          SPARK.refuses(
              overwritePath + "SELECT id FROM range(3) WHERE assert_true(id < 2) IS NULL",
              "not true");
          assertRows("SELECT id FROM t", "0", "1");

          SPARK.run(overwritePath + "SELECT id FROM range(7, 9)");
          assertRows("SELECT id FROM t", "7", "8");
        });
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

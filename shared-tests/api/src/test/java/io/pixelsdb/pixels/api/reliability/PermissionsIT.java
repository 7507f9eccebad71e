package io.pixelsdb.pixels.api.reliability;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pixelsdb.pixels.local.Engine;
import io.pixelsdb.pixels.local.EngineOptions;
import io.pixelsdb.pixels.local.EngineVersion;
import io.pixelsdb.pixels.local.HiveServer;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/**
 * Anyone may list the table's directory, but only the owner may read its files. They are large
 * enough for planning to remember their tails, and a new owner changes neither length nor time.
 */
@EnabledIfSystemProperty(named = "pixels.all.versions", matches = "true")
class PermissionsIT {
  /** Statistics alone could answer all but the first. */
  private static final Map<String, List<String>> ANSWERS =
      Map.of(
          "SELECT id FROM secret WHERE digest = md5('77')", List.of("77"),
          "SELECT id FROM secret WHERE id < 0", List.of(),
          "SELECT count(*) FROM secret", List.of("40000"),
          "SELECT min(id), max(id), sum(id) FROM secret", List.of("0|39999|799980000"),
          "SELECT kind, count(*) FROM secret GROUP BY kind", List.of("k|40000"));

  private static HiveServer server;
  private static Engine alicesSpark;

  @BeforeAll
  static void start() throws IOException {
    server = HiveServer.withAuxlib(Site.WAREHOUSE, Map.of("hive.server2.enable.doAs", "true"));
    alicesSpark =
        Site.WAREHOUSE.start(
            EngineOptions.of(EngineVersion.SPARK_4_3).withSetting("HADOOP_USER_NAME", "alice"));
    Site.hdfs().mkdirs(new Path("/secret"));
    Site.hdfs().setOwner(new Path("/secret"), "alice", null);
    alicesSpark.execute(
        "CREATE EXTERNAL TABLE secret (id BIGINT, kind STRING, digest STRING) STORED AS PIXELS LOCATION '%s'"
            .formatted(Site.uri("secret")));
    alicesSpark.execute(
        "INSERT INTO secret SELECT id, 'k', md5(CAST(id AS STRING)) FROM range(0, 40000, 1, 1)");
  }

  @AfterAll
  static void stop() throws IOException {
    alicesSpark.close();
    server.close();
  }

  @Test
  void hiveServerTellsNoUserWhatOnlyAnotherMayRead() throws Exception {
    try (SqlSession alice = new JdbcSession(server.connect("alice"));
        SqlSession bob = new JdbcSession(server.connect("bob"))) {
      giveFilesTo("alice");
      assertAnswers(alice::rows);
      assertDenied(bob::rows, "bob");

      giveFilesTo("bob");
      assertDenied(alice::rows, "alice");
      assertAnswers(bob::rows);
    }
  }

  /** An application is one user to HDFS. */
  @Test
  void sparkForgetsWhatItMayNoLongerRead() throws Exception {
    Queries alice =
        query -> alicesSpark.query(query).stream().map(row -> String.join("|", row)).toList();
    giveFilesTo("alice");
    assertAnswers(alice);

    giveFilesTo("bob");
    assertDenied(alice, "alice");
  }

  @FunctionalInterface
  private interface Queries {
    List<String> rows(String query) throws Exception;
  }

  private static void assertAnswers(Queries user) throws Exception {
    for (Map.Entry<String, List<String>> answer : ANSWERS.entrySet()) {
      assertThat(user.rows(answer.getKey())).as(answer.getKey()).isEqualTo(answer.getValue());
    }
  }

  private static void assertDenied(Queries user, String name) throws IOException {
    for (String query : ANSWERS.keySet()) {
      int logged = server.log().length();
      assertThatThrownBy(() -> user.rows(query), "%s ran %s", name, query)
          // Of a failed job, HiveServer2 tells its client only the return code.
          .satisfies(failure ->
              assertThat(failure + server.log().substring(logged))
                  .as(query)
                  .contains("Permission denied: user=" + name + ", access=READ"));
    }
  }

  private static void giveFilesTo(String owner) throws IOException {
    for (FileStatus file : Site.hdfs().listStatus(new Path("/secret"))) {
      assertThat(file.getLen()).isGreaterThan(1 << 20);
      Site.hdfs().setOwner(file.getPath(), owner, null);
      Site.hdfs().setPermission(file.getPath(), new FsPermission("600"));
    }
  }
}

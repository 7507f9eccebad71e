package io.pixelsdb.pixels.api.reliability;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.assertj.core.api.SoftAssertions;

/**
 * Eight clients query and write on one engine, and check each answer. They pause between rounds,
 * when the engine's JVM is measured.
 */
final class Soak {
  static final int CLIENTS = 8;
  private static final int ROUNDS = 10;
  private static final int EARLY_ROUND = 2;

  /** The engines' pools keep an idle thread for a minute. */
  private static final Duration REST = Duration.ofSeconds(70);

  private static final int FILES = 4;
  private static final int FILE_ROWS = 50_000;
  private static final int ROWS = FILES * FILE_ROWS;
  private static final int BATCH_ROWS = 4;

  private final String database;
  private final String root;
  private final Callable<SqlSession> connect;
  private final Semaphore jobs;
  private final ProcessHandle engine;
  private final AtomicInteger nextBatch = new AtomicInteger();
  private final Map<String, Integer> counts = new ConcurrentSkipListMap<>();

  /** The batches of this round whose inserts have returned. */
  private final Set<Integer> acknowledged = ConcurrentHashMap.newKeySet();

  /**
   * Describes one.
   *
   * @param maxJobs how many statements that aggregate or write may run at once
   */
  Soak(
      String database,
      String root,
      Callable<SqlSession> connect,
      int maxJobs,
      ProcessHandle engine) {
    this.database = database;
    this.root = root;
    this.connect = connect;
    this.jobs = new Semaphore(maxJobs);
    this.engine = engine;
  }

  void run(Duration length, Path report) throws Exception {
    createTables();
    Files.writeString(report, "round\theap MB\tPixels objects\tthreads\thandles\n");
    List<Usage> usages = new ArrayList<>();
    for (int round = 0; round < ROUNDS; round++) {
      runRound(round, Instant.now().plus(length.dividedBy(ROUNDS)));
      if (round == EARLY_ROUND || round == ROUNDS - 1) {
        Thread.sleep(REST.toMillis());
      }
      Usage usage = Usage.of(engine, Path.of(report + "." + round + ".histogram"));
      usages.add(usage);
      Files.writeString(
          report,
          "%d\t%.1f\t%d\t%d\t%d%n"
              .formatted(
                  round + 1,
                  (double) usage.heapBytes() / 1e6,
                  usage.pixelsObjects(),
                  usage.threads(),
                  usage.handles()),
          APPEND);
    }
    Files.writeString(report, counts + "\n", APPEND);

    assertThat(counts)
        .containsKeys(
            "lookup", "limit", "abandoned", "cancelled", "aggregate", "append", "overwrite");
    SoftAssertions flat = new SoftAssertions();
    flat.assertThat(growth(usages, Usage::heapBytes)).as("more heap").isLessThan(16 << 20);
    flat.assertThat(growth(usages, Usage::pixelsObjects)).as("more objects").isLessThan(500);
    flat.assertThat(growth(usages, Usage::threads)).as("more threads").isLessThan(10);
    flat.assertThat(growth(usages, Usage::handles)).as("more handles").isLessThan(10);
    flat.assertAll();
  }

  /** Between the two measurements at rest. The others swing with the pace of their round. */
  private static long growth(List<Usage> usages, ToLongFunction<Usage> figure) {
    return figure.applyAsLong(usages.get(ROUNDS - 1)) - figure.applyAsLong(usages.get(EARLY_ROUND));
  }

  private void createTables() throws Exception {
    try (SqlSession session = connect.call()) {
      session.rows("CREATE DATABASE " + database);
      create(
          session,
          "base",
          "(id INT, kind INT, digest STRING)",
          "'pixels.stripe.size'='256k', 'pixels.row.index.stride'='1000'");
      for (int file = 0; file < FILES; file++) {
        session.rows(
            ("INSERT INTO %s.base SELECT id, id %% 10, md5(CAST(id AS STRING))"
                    + " FROM (SELECT pos + %d AS id FROM (SELECT posexplode(split(space(%d), ' ')) AS (pos, blank)) a) b")
                .formatted(database, file * FILE_ROWS, FILE_ROWS - 1));
      }
      // Spark makes two files of each batch.
      create(
          session,
          "journal",
          "(batch INT, id INT) PARTITIONED BY (round STRING)",
          "'maxRecordsPerFile'='" + BATCH_ROWS / 2 + "'");
      for (int client = 0; client < CLIENTS; client++) {
        create(session, "own" + client, "(id INT)", "'pixels.compression'='zstd'");
      }
    }
  }

  private void create(SqlSession session, String table, String columns, String properties)
      throws Exception {
    session.rows(
        "CREATE EXTERNAL TABLE %s.%s %s STORED AS PIXELS LOCATION '%s/%2$s' TBLPROPERTIES (%s)"
            .formatted(database, table, columns, root, properties));
  }

  private void runRound(int round, Instant end) throws Exception {
    acknowledged.clear();
    List<FutureTask<?>> clients = new ArrayList<>();
    for (int i = 0; i < CLIENTS; i++) {
      int number = i;
      FutureTask<?> client =
          new FutureTask<>(() -> {
            try (SqlSession session = connect.call()) {
              session.rows("USE " + database);
              Client own = new Client(session, number, round);
              while (Instant.now().isBefore(end)) {
                counts.merge(own.step(), 1, Integer::sum);
              }
            }
            return number;
          });
      clients.add(client);
      new Thread(client, database + "-client-" + number).start();
    }
    for (FutureTask<?> client : clients) {
      client.get();
    }
  }

  private final class Client {
    private final SqlSession session;
    private final int number;
    private final int round;
    private final Random random;

    Client(SqlSession session, int number, int round) {
      this.session = session;
      this.number = number;
      this.round = round;
      this.random = new Random((long) round * CLIENTS + number);
    }

    /** Does one thing, and returns its name. */
    String step() throws Exception {
      int id = random.nextInt(ROWS - FILE_ROWS);
      if (random.nextBoolean() && jobs.tryAcquire()) {
        try {
          return switch (random.nextInt(3)) {
            case 0 -> append();
            case 1 -> overwrite(id);
            default -> aggregate(id);
          };
        } finally {
          jobs.release();
        }
      }
      return switch (random.nextInt(5)) {
        case 0 -> lookUp(id);
        case 1 -> limit(id);
        case 2 -> readJournal();
        case 3 -> cancel(id);
        default -> abandon();
      };
    }

    private String lookUp(int id) throws Exception {
      assertThat(session.rows("SELECT * FROM base WHERE id IN (%d, %d)".formatted(id, id + 30_000)))
          .containsExactlyInAnyOrder(baseRow(id), baseRow(id + 30_000));
      return "lookup";
    }

    private String limit(int least) throws Exception {
      List<String> rows = session.rows("SELECT * FROM base WHERE id >= " + least + " LIMIT 5");
      assertThat(rows).hasSize(5).doesNotHaveDuplicates();
      for (String row : rows) {
        int id = firstNumber(row);
        assertThat(id).isGreaterThanOrEqualTo(least);
        assertThat(row).isEqualTo(baseRow(id));
      }
      return "limit";
    }

    private String abandon() throws Exception {
      session.abandon("SELECT * FROM base");
      return "abandoned";
    }

    private String aggregate(int least) throws Exception {
      long[] sums = new long[10];
      IntStream.range(least, ROWS).forEach(id -> sums[id % 10] += id);
      assertThat(
              session.rows(
                  "SELECT kind, sum(id) FROM base WHERE id >= " + least + " GROUP BY kind"))
          .containsExactlyInAnyOrderElementsOf(
              IntStream.range(0, 10).mapToObj(kind -> kind + "|" + sums[kind]).toList());
      return "aggregate";
    }

    /** The query reads every row. */
    private String cancel(int id) throws Exception {
      Optional<List<String>> rows =
          session.rowsUnlessCancelled(
              "SELECT id FROM base WHERE md5(digest) = md5(md5('" + id + "'))",
              Duration.ofMillis(random.nextInt(600)));
      rows.ifPresent(answer -> assertThat(answer).containsExactly(Integer.toString(id)));
      return rows.isPresent() ? "finished before its cancellation" : "cancelled";
    }

    /** In Hive the new file has the name, and mostly the length, of the old. */
    private String overwrite(int id) throws Exception {
      session.rows("INSERT OVERWRITE TABLE own%d VALUES (%d)".formatted(number, id));
      assertThat(session.rows("SELECT id FROM own" + number)).containsExactly(Integer.toString(id));
      return "overwrite";
    }

    private String append() throws Exception {
      int batch = nextBatch.getAndIncrement();
      session.rows(
          "INSERT INTO journal PARTITION (round = '%d') VALUES %s"
              .formatted(
                  round,
                  IntStream.range(0, BATCH_ROWS)
                      .mapToObj(id -> "(" + batch + ", " + id + ")")
                      .collect(joining(", "))));
      acknowledged.add(batch);
      return "append";
    }

    /** While others append, each batch is there whole or not at all, and none is late. */
    private String readJournal() throws Exception {
      Set<Integer> due = Set.copyOf(acknowledged);
      List<String> rows =
          session.rows("SELECT batch, id FROM journal WHERE round = '" + round + "'");
      List<Integer> batches = rows.stream().map(Soak::firstNumber).distinct().toList();
      assertThat(due).allMatch(batches::contains);
      assertThat(rows).doesNotHaveDuplicates().hasSize(batches.size() * BATCH_ROWS);
      return "read of appended rows";
    }
  }

  private static int firstNumber(String row) {
    return Integer.parseInt(row.substring(0, row.indexOf('|')));
  }

  private static String baseRow(int id) throws Exception {
    byte[] digest = MessageDigest.getInstance("MD5").digest(Integer.toString(id).getBytes(UTF_8));
    return id + "|" + id % 10 + "|" + HexFormat.of().formatHex(digest);
  }
}

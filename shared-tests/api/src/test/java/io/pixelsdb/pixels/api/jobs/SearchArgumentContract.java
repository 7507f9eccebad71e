package io.pixelsdb.pixels.api.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.Date;
import java.sql.Timestamp;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.io.sarg.ConvertAstToSearchArg;
import org.apache.hadoop.hive.ql.io.sarg.PredicateLeaf;
import org.apache.hadoop.hive.ql.io.sarg.SearchArgument;
import org.apache.hadoop.hive.ql.io.sarg.SearchArgumentFactory;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A {@code mapred} job that is given a filter as tools pass one to ORC. */
public final class SearchArgumentContract {
  /** Rows 1 and 4 hold only NULL, but for their ids. */
  static Stream<Arguments> searches() {
    Date day = Date.valueOf("1582-10-20");
    return Stream.of(
        search("2 5", all -> all.in("id", PredicateLeaf.Type.LONG, 2L, 5L, 9L)),
        search(
            "2 3",
            all ->
                all.between("id", PredicateLeaf.Type.LONG, 1L, 3L)
                    .startNot()
                    .isNull("s", PredicateLeaf.Type.STRING)
                    .end()),
        search(
            "0 3",
            all ->
                all.startOr()
                    .lessThan("id", PredicateLeaf.Type.LONG, 1L)
                    .equals("s", PredicateLeaf.Type.STRING, "żółw 🚀 3")
                    .end()),
        search(
            "4 5", all -> all.startNot().lessThanEquals("id", PredicateLeaf.Type.LONG, 3L).end()),
        search(
            "1 3 4 5",
            all -> all.startNot().nullSafeEquals("flag", PredicateLeaf.Type.BOOLEAN, true).end()),
        search("0 2", all -> all.lessThan("d", PredicateLeaf.Type.FLOAT, -0.4)),
        search(
            "0 2 3 5",
            all ->
                all.lessThan("wide", PredicateLeaf.Type.DECIMAL, new HiveDecimalWritable("-1.5"))),
        search("0 2 3 5", all -> all.lessThan("day", PredicateLeaf.Type.DATE, day)),
        // What cannot be judged keeps its rows, also under NOT.
        search(
            "0 1 2",
            all ->
                all.lessThan("id", PredicateLeaf.Type.LONG, 3L)
                    .startNot()
                    .equals("absent", PredicateLeaf.Type.LONG, 1L)
                    .end()),
        search(
            "0 1 2 3 4 5",
            all -> all.equals("wall", PredicateLeaf.Type.TIMESTAMP, new Timestamp(0))));
  }

  private static Arguments search(String ids, UnaryOperator<SearchArgument.Builder> conditions) {
    return Arguments.of(
        conditions.apply(SearchArgumentFactory.newBuilder().startAnd()).end().build(), ids);
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("searches")
  void aSearchArgumentFiltersRows(SearchArgument search, String ids, @TempDir Path directory)
      throws Exception {
    MapredContract jobs = new MapredContract();
    jobs.directory = directory;
    jobs.configure();

    jobs.write("in/a", 0, 6);
    jobs.conf.set("columns", "id,flag,tiny,small,i,f,d,wide,s,bin,day,wall");
    jobs.conf.set(
        "columns.types",
        "bigint,boolean,tinyint,smallint,int,float,double,decimal(38,10),string,binary,date,timestamp");
    jobs.conf.set("sarg.pushdown", ConvertAstToSearchArg.sargToKryo(search));

    assertThat(jobs.copy(jobs.path("in"), jobs.path("out"))).isTrue();

    assertThat(jobs.read("out"))
        .containsExactlyInAnyOrderElementsOf(
            Stream.of(ids.split(" "))
                .map(id -> Arrays.deepToString(JobContract.row(Long.parseLong(id))))
                .toList());
  }
}

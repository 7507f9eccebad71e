package io.pixelsdb.pixels.api.spark;

import static org.assertj.core.api.Assertions.assertThat;

import io.pixelsdb.pixels.api.child.Examples;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.junit.jupiter.api.Test;

/** The Java examples of the pages on Spark and on compaction. */
public final class ManualContract extends MetastoreContract {
  private static String program(List<String> examples) {
    return """
    import io.pixelsdb.pixels.format.compact.*;
    import io.pixelsdb.pixels.format.hadoop.*;
    import java.util.List;
    import org.apache.hadoop.conf.Configuration;
    import org.apache.hadoop.fs.Path;
    import org.apache.spark.sql.*;
    public class Example {
      public static void run(SparkSession spark, Dataset<Row> orders, String folder) throws Exception {
        Configuration conf = new Configuration();
        conf.set("pixels.compact.grace.seconds", "1");
        Path directory = new Path(folder);
        %s
      }
    }\
    """
        .formatted(String.join("", examples));
  }

  @Test
  void theExamplesRun() throws Exception {
    List<String> examples = new ArrayList<>(Examples.of("spark.md", directory));
    examples.addAll(Examples.of("compaction.md", directory));
    sql("CREATE TABLE orders USING pixels AS SELECT 7 AS id");

    Examples.run(
        directory,
        program(examples),
        spark,
        spark.range(0, 2, 1, 2).selectExpr("id", "'monday' AS day"),
        path("data/orders"));
    for (StreamingQuery query : spark.streams().active()) {
      drain(query);
    }

    assertThat(rows(read().load(path("data/orders")))).containsExactly("0|monday", "1|monday");
    assertThat(dataFiles(path("data/orders"))).hasSize(1);
    assertBothRead("orders_copy", "7");
  }
}

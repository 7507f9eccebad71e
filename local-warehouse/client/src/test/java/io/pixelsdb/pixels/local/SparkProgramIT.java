package io.pixelsdb.pixels.local;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SparkProgramIT {
  private static final EngineOptions OPTIONS =
      EngineOptions.of(EngineVersion.SPARK_4_3)
          .withSetting("spark.master", "local[1]")
          .withExtraClassPath(List.of(Path.of("target/test-classes")));

  /** Reports what it finds to the file that is its argument. */
  public static final class Program {
    private Program() {}

    public static void main(String[] arguments) throws Exception {
      String spark = Class.forName("org.apache.spark.SparkConf").getSimpleName();
      Files.writeString(Path.of(arguments[0]), spark + " " + System.getProperty("spark.master"));
    }
  }

  @Test
  void runsWithSparkAndItsSettings(@TempDir Path directory) throws Exception {
    Path report = directory.resolve("a report");

    assertThat(SparkProgram.run(OPTIONS, Program.class.getName(), List.of(report.toString())))
        .isZero();
    assertThat(report).hasContent("SparkConf local[1]");
  }
}

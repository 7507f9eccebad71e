package io.pixelsdb.pixels.api;

import io.pixelsdb.pixels.api.child.ChildTests;
import io.pixelsdb.pixels.api.jobs.MapredContract;
import io.pixelsdb.pixels.api.jobs.MapreduceContract;
import io.pixelsdb.pixels.api.jobs.SearchArgumentContract;
import io.pixelsdb.pixels.local.EngineVersion;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Runs MapReduce jobs with the packaged Hive jar, and no more than each API needs beside it. */
class MapReduceIT {
  private static final String HADOOP = "(hadoop-client|slf4j-api|jcl-over-slf4j|snappy-java)-.*";

  @TestFactory
  List<DynamicTest> mapreduce() throws Exception {
    return run(MapreduceContract.class, HADOOP);
  }

  /** These formats are Hive's too, and implement its interfaces. */
  @TestFactory
  List<DynamicTest> mapred() throws Exception {
    return run(MapredContract.class, HADOOP + "|hive-exec-.*");
  }

  /** Hive reads a search argument by Kryo, which reaches into the JDK. */
  @TestFactory
  List<DynamicTest> searchArguments() throws Exception {
    return run(
        SearchArgumentContract.class,
        HADOOP + "|(hive-exec|commons-codec)-.*",
        Stream.of("net", "util", "util.concurrent.atomic", "util.regex")
            .map(name -> "--add-opens=java.base/java." + name + "=ALL-UNNAMED")
            .toArray(String[]::new));
  }

  private static List<DynamicTest> run(Class<?> contract, String libraries, String... flags)
      throws Exception {
    List<Path> classPath = new ArrayList<>(ChildTests.classPath());
    classPath.addAll(ChildTests.classPath(libraries));
    classPath.add(EngineVersion.HIVE_4_1.pixelsJar());
    return ChildTests.run(
        "Hadoop",
        (mainClass, arguments) -> {
          List<String> command =
              new ArrayList<>(
                  List.of(
                      Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                      "-cp",
                      String.join(
                          File.pathSeparator, classPath.stream().map(Path::toString).toList()),
                      mainClass));
          command.addAll(1, List.of(flags));
          command.addAll(arguments);
          return new ProcessBuilder(command)
              .redirectErrorStream(true)
              .redirectOutput(new File("target", contract.getSimpleName() + ".log"))
              .start()
              .waitFor();
        },
        /* hive= */ null,
        List.of(contract));
  }
}

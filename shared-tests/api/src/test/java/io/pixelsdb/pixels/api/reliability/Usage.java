package io.pixelsdb.pixels.api.reliability;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * What a JVM on Linux holds after a full collection.
 *
 * @param pixelsObjects the live instances of the product's classes
 */
record Usage(long heapBytes, long pixelsObjects, long threads, long handles) {
  /** Also stores the histogram of the heap, which shows what has leaked if something has. */
  static Usage of(ProcessHandle jvm, Path histogram) throws IOException, InterruptedException {
    // Cleaners free more after a first collection.
    command(jvm, "GC.run", histogram);
    Thread.sleep(2000);
    List<String> lines = command(jvm, "GC.class_histogram", histogram);
    long heapBytes = 0;
    long pixelsObjects = 0;
    for (String line : lines) {
      // Rank, instances, bytes and class.
      String[] fields = line.trim().split(" +", -1);
      if (fields[0].equals("Total")) {
        heapBytes = Long.parseLong(fields[2]);
      } else if (line.matches(".*io\\.pixelsdb\\.pixels\\.(format|hive|spark|shaded)\\..*")) {
        pixelsObjects += Long.parseLong(fields[1]);
      }
    }
    assertThat(heapBytes).isPositive();
    return new Usage(heapBytes, pixelsObjects, count(jvm, "task"), count(jvm, "fd"));
  }

  private static long count(ProcessHandle jvm, String kind) {
    return new File("/proc/" + jvm.pid(), kind).list().length;
  }

  /** Not through a pipe: the JVM that prints stands still, and may be the one that would read. */
  private static List<String> command(ProcessHandle jvm, String command, Path output)
      throws IOException, InterruptedException {
    String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
    Process process =
        new ProcessBuilder(jcmd, Long.toString(jvm.pid()), command)
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    int status = process.waitFor();
    List<String> lines = Files.readAllLines(output);
    assertThat(status).as("%s", lines).isZero();
    return lines;
  }
}

package io.pixelsdb.pixels.api.reliability;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Makes some calls of {@link FaultyHdfs} hang or fail, in whichever JVM, until it is closed. A call
 * is written as its kind and path, such as "rename /t/part-0.pxl". Those that match the pattern are
 * numbered from 0, and the chosen turns are struck.
 */
final class Fault implements AutoCloseable {
  private final Path rule;
  private final Path record;

  private Fault(Path directory, String effect, String pattern, IntStream turns) throws IOException {
    rule = directory.resolve(FaultyHdfs.RULE);
    record = Files.createTempDirectory(directory, "calls");
    String numbers = turns.mapToObj(Integer::toString).collect(joining(" "));
    Path draft =
        Files.write(record.resolve("draft"), List.of(effect, pattern, numbers, record.toString()));
    Files.move(draft, rule, StandardCopyOption.ATOMIC_MOVE);
  }

  static Fault hang(Path directory, String pattern, int turn) throws IOException {
    return new Fault(directory, FaultyHdfs.HANG, pattern, IntStream.of(turn));
  }

  static Fault fail(Path directory, String pattern, IntStream turns) throws IOException {
    return new Fault(directory, "fail", pattern, turns);
  }

  /** Waits until a call of this job hangs, and returns its JVM, which is one that we started. */
  ProcessHandle awaitVictim(Future<?> job) throws Exception {
    while (victims().isEmpty()) {
      if (job.isDone()) {
        job.get();
        assertThat(victims()).as("the calls struck before the job ended").isNotEmpty();
      }
      Thread.sleep(20);
    }
    long id = victims().get(0);
    return ProcessHandle.current()
        .descendants()
        .filter(process -> process.pid() == id)
        .findAny()
        .orElseThrow();
  }

  /** The process of each call that was struck. */
  List<Long> victims() throws IOException {
    try (Stream<Path> files = Files.list(record)) {
      return files
          .map(file -> file.getFileName().toString().split("-"))
          .filter(name -> name[0].equals(FaultyHdfs.STRUCK))
          .map(name -> Long.valueOf(name[2]))
          .toList();
    }
  }

  @Override
  public void close() throws IOException {
    Files.delete(rule);
  }
}

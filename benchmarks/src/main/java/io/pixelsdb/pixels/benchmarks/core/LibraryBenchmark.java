package io.pixelsdb.pixels.benchmarks.core;

import io.pixelsdb.pixels.format.schema.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Writes a whole table from memory, and decodes all of it, on one thread and without compression.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
public class LibraryBenchmark {
  /** The libraries. */
  public enum Contender {
    PIXELS(io.pixelsdb.pixels.benchmarks.measure.Measurement.PIXELS),
    ORC("orc-core"),
    PARQUET("parquet-java");

    final String label;

    Contender(String label) {
      this.label = label;
    }

    Library library() {
      return switch (this) {
        case PIXELS -> new PixelsLibrary();
        case ORC -> new OrcLibrary();
        case PARQUET -> new ParquetLibrary();
      };
    }

    Path fileBeside(Path source) {
      return source.resolveSibling(source.getFileName() + "." + label);
    }
  }

  @Param public Contender contender = Contender.PIXELS;

  @Param("")
  public String source = "";

  /** A table with other types, so that the JIT has seen those too. */
  @Param("")
  public String warmUpSource = "";

  private MemoryTable table = new MemoryTable(Schema.of(), List.of());
  private long checksum;

  @Setup
  public void load() throws IOException {
    use(MemoryTable.load(Path.of(warmUpSource), 300_000));
    for (int round = 0; round < 3; round++) {
      decode();
    }
    use(MemoryTable.load(Path.of(source), Long.MAX_VALUE));
  }

  private void use(MemoryTable rows) throws IOException {
    table = rows;
    checksum = rows.batches().stream().mapToLong(Checksums::of).sum();
    write();
  }

  @Benchmark
  @Warmup(iterations = 0)
  @org.openjdk.jmh.annotations.Measurement(iterations = 3)
  public void write() throws IOException {
    Path file = contender.fileBeside(Path.of(source));
    Files.deleteIfExists(file);
    contender.library().write(table, file);
  }

  @Benchmark
  @Warmup(iterations = 3)
  @org.openjdk.jmh.annotations.Measurement(iterations = 7)
  public void decode() throws IOException {
    if (contender.library().decode(contender.fileBeside(Path.of(source))) != checksum) {
      throw new IllegalStateException(
          contender.label + " did not return the values that it was given");
    }
  }
}

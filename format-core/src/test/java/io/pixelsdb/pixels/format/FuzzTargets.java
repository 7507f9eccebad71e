package io.pixelsdb.pixels.format;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import io.pixelsdb.pixels.format.filter.Filter;
import io.pixelsdb.pixels.format.internal.compact.Workload;
import io.pixelsdb.pixels.format.internal.condition.Condition;
import io.pixelsdb.pixels.format.schema.Renames;
import io.pixelsdb.pixels.format.schema.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.random.RandomGenerator;

/** What Jazzer calls. See {@link FuzzTest}. */
public final class FuzzTargets {
  private FuzzTargets() {}

  static void use(MemoryFile file, int use, long seed) throws IOException {
    try {
      FileUses.tryOn(file, use, new Random(seed));
    } catch (IOException | RuntimeException | Error e) {
      Path folder = Files.createDirectories(Path.of("target", "fuzz"));
      Files.write(folder.resolve("finding-" + Arrays.hashCode(file.bytes) + ".pxl"), file.bytes);
      throw e;
    }
  }

  /** Any bytes. It gets furthest in files without checksums. */
  public static final class Bytes {
    private Bytes() {}

    public static void fuzzerTestOneInput(byte[] bytes) throws IOException {
      int hash = Arrays.hashCode(bytes);
      use(MemoryFile.of(bytes), Math.floorMod(hash, FileUses.COUNT), hash);
    }
  }

  /** Files of the {@link Forger}, whose choices Jazzer makes. */
  public static final class Forgeries {
    private static List<byte[]> seeds;

    private Forgeries() {}

    public static void fuzzerInitialize() throws IOException {
      seeds = Forger.seeds();
    }

    public static void fuzzerTestOneInput(FuzzedDataProvider input) throws IOException {
      RandomGenerator script =
          new RandomGenerator() {
            @Override
            public long nextLong() {
              return input.consumeLong();
            }

            @Override
            public int nextInt(int bound) {
              return nextInt(0, bound);
            }

            @Override
            public int nextInt(int origin, int bound) {
              return input.consumeInt(origin, bound - 1);
            }
          };
      int use = script.nextInt(FileUses.COUNT);
      use(Forger.forge(input.pickValue(seeds), script), use, input.consumeByte());
    }
  }

  /** What users type: schemas, renames, workloads and patterns. */
  public static final class Text {
    private static final Schema SCHEMA = Schema.parse("a string, `b c` int");

    private Text() {}

    public static void fuzzerTestOneInput(FuzzedDataProvider input) {
      int parser = input.consumeInt(0, 3);
      String text = input.consumeRemainingAsString();
      Schema schema = SCHEMA;
      try {
        switch (parser) {
          case 0 -> schema = Schema.parse(text);
          case 1 -> Renames.parse(text);
          case 2 -> Workload.parse(text).order(SCHEMA);
          default -> Condition.bind(Filter.like("a", text), SCHEMA);
        }
      } catch (IllegalArgumentException e) {
        // A subclass would come from the JDK, and not say what is wrong with the text.
        if (e.getClass() != IllegalArgumentException.class) {
          throw e;
        }
      }
      assertThat(Schema.parse(schema.toString())).isEqualTo(schema);
    }
  }
}

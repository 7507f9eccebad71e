package io.pixelsdb.pixels.format.internal.table;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.pixelsdb.pixels.format.internal.work.Parallel;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class BallotTest {
  @TempDir java.nio.file.Path folder;

  /** A process that takes one step on the local disk each time it is given a turn. */
  private static final class Voter extends RawLocalFileSystem {
    final Semaphore turn = new Semaphore(0);
    final Semaphore waiting = new Semaphore(0);
    final boolean wish;
    volatile Boolean answer;

    Voter(Path directory, boolean wish) {
      this.wish = wish;
      CompletableFuture<Boolean> _ =
          Parallel.start(directory, path -> new Ballot(this, path).decide(wish))
              .whenComplete((result, failure) -> {
                answer = requireNonNull(result);
                waiting.release();
              });
      waiting.acquireUninterruptibly();
    }

    void step() {
      turn.release();
      waiting.acquireUninterruptibly();
    }

    private void awaitTurn() {
      waiting.release();
      turn.acquireUninterruptibly();
    }

    @Override
    public boolean exists(Path path) {
      awaitTurn();
      return pathToFile(path).exists();
    }

    @Override
    public boolean mkdirs(Path path) throws IOException {
      awaitTurn();
      return Files.isDirectory(Files.createDirectories(pathToFile(path).toPath()));
    }
  }

  @Test
  @Timeout(value = 5, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void inAnyOrderOfStepsAllGetOneAnswerThatOneOfThemWished() {
    Random random = new Random(1);
    Set<Boolean> contested = new HashSet<>();
    for (int run = 0; run < 300; run++) {
      Path directory = new Path(folder.resolve("ballot" + run).toUri());
      List<Voter> voters =
          Stream.generate(() -> new Voter(directory, random.nextBoolean())).limit(3).toList();

      while (voters.stream().anyMatch(voter -> voter.answer == null)) {
        Voter voter = voters.get(random.nextInt(voters.size()));
        for (int steps = 1 + random.nextInt(3); steps > 0 && voter.answer == null; steps--) {
          voter.step();
        }
      }

      boolean answer = voters.get(0).answer;
      assertThat(voters).as("run %d", run).allMatch(voter -> voter.answer == answer);
      assertThat(voters).anyMatch(voter -> voter.wish == answer);
      if (voters.stream().anyMatch(voter -> voter.wish != answer)) {
        contested.add(answer);
      }
    }
    assertThat(contested).hasSize(2);
  }
}

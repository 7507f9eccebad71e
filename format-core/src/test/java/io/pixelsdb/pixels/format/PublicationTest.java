package io.pixelsdb.pixels.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.pixelsdb.pixels.format.internal.table.Publication;
import io.pixelsdb.pixels.format.internal.table.StagingArea;
import io.pixelsdb.pixels.format.internal.table.TableFiles;
import io.pixelsdb.pixels.format.internal.work.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A write to several directories takes effect whole or not at all, wherever it is stopped. */
@ParameterizedClass
@ValueSource(strings = {PublicationTest.WITH_ATOMIC_RENAMES, "objects"})
class PublicationTest {
  static final String WITH_ATOMIC_RENAMES = "webhdfs";
  private static final List<String> OLD = List.of("a/old1", "a/old2", "a/sub/old3", "b/old4");
  private static final List<String> NEW = List.of("a/new1", "a/new2", "c/new3");

  enum Mishap {
    /** That change and all later ones fail, as if the job were dead. */
    DEATH,
    /** The call returns false. */
    REFUSAL,
    /** The change happens, but the call throws. */
    LOST_ANSWER
  }

  /** The local disk, on which one of the renames and deletions goes wrong. */
  public static final class FailingFileSystem extends RawLocalFileSystem {
    static final AtomicInteger changesLeft = new AtomicInteger();
    static volatile Mishap mishap;

    /** Runs once, before the first change of a record or its ballot. */
    static volatile Runnable beforeCommit;

    private URI uri;

    @Override
    public void initialize(URI name, Configuration conf) throws IOException {
      super.initialize(name, conf);
      uri = URI.create(name.getScheme() + ":///");
    }

    @Override
    public URI getUri() {
      return uri == null ? super.getUri() : uri;
    }

    @Override
    public boolean mkdirs(Path path) throws IOException {
      interfere(path);
      return super.mkdirs(path);
    }

    private static void interfere(Path changed) {
      Runnable other = beforeCommit;
      if (other != null && changed.toString().contains(".pixels-committed")) {
        beforeCommit = null;
        other.run();
      }
    }

    /** Hadoop would start a process for each. */
    @Override
    public void setPermission(Path path, FsPermission permission) {}

    @Override
    public boolean rename(Path from, Path to) throws IOException {
      interfere(to);
      return change(() -> pathToFile(from).renameTo(pathToFile(to)));
    }

    @Override
    public boolean delete(Path path, boolean recursive) throws IOException {
      return change(() -> super.delete(path, recursive));
    }

    private static boolean change(Resources.Step<Boolean> step) throws IOException {
      int left = changesLeft.getAndDecrement();
      if (mishap == null || left > 0 || (left < 0 && mishap != Mishap.DEATH)) {
        return step.run();
      } else if (mishap == Mishap.REFUSAL) {
        return false;
      } else if (mishap == Mishap.LOST_ANSWER) {
        step.run();
      }
      throw new IOException(mishap.name());
    }
  }

  private final Configuration conf = new Configuration();
  @Parameter String scheme;
  @TempDir java.nio.file.Path folder;
  private java.nio.file.Path table;

  @BeforeEach
  void fillTable() throws IOException {
    FailingFileSystem.mishap = null;
    conf.setClass("fs." + scheme + ".impl", FailingFileSystem.class, FileSystem.class);
    table = Files.createTempDirectory(folder, "t");
    for (String name : OLD) {
      write(table.resolve(name));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "DEATH, true", "DEATH, false",
    "REFUSAL, true", "REFUSAL, false",
    "LOST_ANSWER, true", "LOST_ANSWER, false"
  })
  void itHasCommittedExactlyIfItReturns(Mishap mishap, boolean overwrites) throws IOException {
    List<String> after =
        overwrites ? NEW : Stream.concat(OLD.stream(), NEW.stream()).sorted().toList();
    int step = 0;
    for (boolean wasStruck = true; wasStruck; step++) {
      fillTable();
      Publication publication = stage(NEW, overwrites);
      FailingFileSystem.changesLeft.set(step);
      FailingFileSystem.mishap = mishap;
      Throwable failure = catchThrowable(() -> publication.run(null));
      FailingFileSystem.mishap = null;
      wasStruck = FailingFileSystem.changesLeft.get() < 0;

      List<String> expected = failure == null ? after : OLD;
      assertThat(visible("")).as("step %d: %s", step, failure).isEqualTo(expected);
      assertThat(Stream.of("a", "b", "c").flatMap(name -> visible(name).stream()))
          .as("by partition, step %d", step)
          .containsExactlyElementsOf(expected);
      stage(List.of("c/last"), /* overwrites= */ true).run(null);
      assertThat(stored()).as("step %d", step).containsExactly("c/last");
    }
    assertThat(step).isGreaterThan(8);
  }

  @Test
  void ofTwoOverwritesThatMeetOnlyOneGetsThrough() throws IOException {
    Publication later = stage(List.of("a/later"), /* overwrites= */ true);

    assertThatThrownBy(() -> stage(NEW, /* overwrites= */ true).run(() -> run(later)))
        .hasMessageContaining("another job overwrote it");

    assertThat(stored()).containsExactly("a/later");
  }

  /** The later one undoes the earlier, which has checked that it may commit, and then fails too. */
  @Test
  void anOverwriteThatIsUndoneAsItCommitsLosesNoRow() throws IOException {
    Publication later = stage(List.of("a/later"), /* overwrites= */ true);
    Publication.Registration failing =
        () -> {
          throw new IllegalStateException("no metastore");
        };
    FailingFileSystem.beforeCommit =
        () -> assertThatThrownBy(() -> later.run(failing)).hasMessage("no metastore");

    assertThatThrownBy(() -> stage(NEW, /* overwrites= */ true).run(null))
        .isInstanceOf(IOException.class);

    assertThat(stored()).isEqualTo(OLD);
    assertThat(table.toFile().list()).noneMatch(name -> name.startsWith("."));
  }

  @Test
  void anAppendDuringAnOverwriteStays() throws IOException {
    Publication append = stage(List.of("b/more1", "b/more2"), /* overwrites= */ false);

    stage(List.of("a/new"), /* overwrites= */ true).run(() -> run(append));

    assertThat(stored()).containsExactly("a/new", "b/more1", "b/more2");
  }

  @Test
  void aJobWhoseStagedFilesWereDeletedCannotCommitTheRest() throws IOException {
    StagingArea area = StagingArea.create(path(""), conf);
    area.delete();
    Publication publication = stage(area, List.of("a/rest"), /* overwrites= */ false);

    assertThatThrownBy(() -> publication.run(null)).hasMessageContaining("Nothing was written");
    assertThat(visible("")).isEqualTo(OLD);
  }

  @Test
  void anUnfinishedOverwriteSurvivesAMoveAndHidesNoLaterFileOfAnOldName() throws IOException {
    Publication publication = stage(NEW, /* overwrites= */ true);
    publication.run(() -> {
      FailingFileSystem.changesLeft.set(scheme.equals(WITH_ATOMIC_RENAMES) ? 1 : 0);
      FailingFileSystem.mishap = Mishap.DEATH;
    });
    FailingFileSystem.mishap = null;
    java.nio.file.Path first = table;
    table = Files.move(first, folder.resolve("moved"));
    assertThat(stored()).containsAll(OLD);
    assertThat(visible("")).isEqualTo(NEW);

    Files.setLastModifiedTime(table.resolve("b/old4"), FileTime.fromMillis(1000));
    assertThatThrownBy(() -> visible("")).hasMessageContaining("was copied");
    table = Files.move(table, first);
    assertThat(visible("b")).containsExactly("b/old4");
  }

  @ParameterizedTest
  @ValueSource(strings = {".hive-staging", ".stage", "_tmp"})
  void anOverwriteLeavesWhatHiveIsWriting(String stagingSetting) throws IOException {
    java.nio.file.Path running =
        write(table.resolve(stagingSetting + "_hive_2024-02-29_13-05-00_250_77-1/-ext-10000/0"));

    stage(NEW, /* overwrites= */ true).run(null);

    assertThat(visible("")).isEqualTo(NEW);
    assertThat(running).exists();
  }

  @Test
  void anOverwriteRemovesALinkButNotWhatItLeadsTo() throws IOException {
    java.nio.file.Path outside = write(folder.resolve("outside/file"));
    Files.createSymbolicLink(table.resolve("link"), outside.getParent());

    stage(NEW, /* overwrites= */ true).run(null);

    assertThat(visible("")).isEqualTo(NEW);
    assertThat(outside).exists();
  }

  @Test
  void aPartitionOnAnotherFileSystemCommitsWithTheRest() throws IOException {
    Path elsewhere = new Path(write(folder.resolve("elsewhere/old")).getParent().toUri());
    StagingArea area = StagingArea.create(path(""), conf);
    Publication publication = stage(area, NEW, /* overwrites= */ true);
    publication.add(elsewhere, List.of(staged(area, "far")));
    publication.replace(elsewhere);

    publication.run(() -> assertThat(list(elsewhere).map(Path::getName)).containsExactly("old"));

    assertThat(list(elsewhere).map(Path::getName)).containsExactly("far");
  }

  /** Hive's files lie in its own directory, and have names that an old file may have. */
  @ParameterizedTest
  @EnumSource
  void adoptedFilesCommitExactlyIfItReturns(Mishap mishap) throws IOException {
    for (int step = 0; step == 0 || FailingFileSystem.changesLeft.get() < 0; step++) {
      fillTable();
      java.nio.file.Path notes = write(table.resolve("a/_notes"));
      Publication publication = new Publication(StagingArea.create(path(""), conf), conf);
      List<String> trashed = new ArrayList<>();
      publication.replaceAsHiveDoes(
          files -> files.forEach(file -> trashed.add(file.getPath().getName())));
      publication.replace(path("a"));
      for (String branch : List.of("1", "2")) {
        write(table.resolve(".job/" + branch + "/old1"));
        publication.adopt(path("a"), path(".job/" + branch + "/old1"), "new" + branch);
      }
      FailingFileSystem.changesLeft.set(step);
      FailingFileSystem.mishap = mishap;
      Throwable failure = catchThrowable(() -> publication.run(null));
      FailingFileSystem.mishap = null;

      assertThat(visible(""))
          .as("step %d: %s", step, failure)
          .isEqualTo(failure == null ? List.of("a/new1", "a/new2", "b/old4") : OLD);
      assertThat(notes).exists();
      if (failure != null) {
        assertThat(trashed).isEmpty();
      } else if (FailingFileSystem.changesLeft.get() >= 0) {
        assertThat(trashed).containsExactlyInAnyOrder("old1", "old2", "old3");
      }
    }
  }

  private Publication stage(List<String> names, boolean overwrites) throws IOException {
    return stage(StagingArea.create(path(""), conf), names, overwrites);
  }

  private Publication stage(StagingArea area, List<String> names, boolean overwrites)
      throws IOException {
    Publication publication = new Publication(area, conf);
    for (String name : names) {
      publication.add(path(name).getParent(), List.of(staged(area, name)));
    }
    if (overwrites) {
      publication.replace(path(""));
    }
    return publication;
  }

  private static Path staged(StagingArea area, String name) throws IOException {
    Path file = new Path(area.output(), name);
    write(java.nio.file.Path.of(file.toUri().getPath()));
    return file;
  }

  private static void run(Publication publication) {
    try {
      publication.run(null);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static java.nio.file.Path write(java.nio.file.Path file) throws IOException {
    Files.createDirectories(file.getParent());
    return Files.writeString(file, "rows");
  }

  private Path path(String name) {
    return new Path(scheme, null, table.resolve(name).toString());
  }

  private Stream<Path> list(Path directory) {
    try {
      return TableFiles.listAll(List.of(directory), conf).get(0).stream()
          .map(file -> file.getPath());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private List<String> visible(String directory) {
    return list(path(directory))
        .map(file -> table.relativize(java.nio.file.Path.of(file.toUri().getPath())).toString())
        .toList();
  }

  /** All files in the partitions, hidden ones too. */
  private List<String> stored() throws IOException {
    try (Stream<java.nio.file.Path> files = Files.walk(table)) {
      return files
          .filter(Files::isRegularFile)
          .map(file -> table.relativize(file).toString())
          .filter(name -> !name.startsWith("."))
          .sorted()
          .toList();
    }
  }
}

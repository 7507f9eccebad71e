package io.pixelsdb.pixels.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.output.BrokenOutputStream;
import org.junit.jupiter.api.Test;

class FailuresTest extends CommandFixture {
  @Test
  void aFailedWriteIsNamedUnlessThePipeWasClosed() throws IOException {
    String file = pixels("a.pxl", "id int", List.of(1)).toString();
    for (String command : List.of("meta", "cat", "verify")) {
      StringWriter err = new StringWriter();
      OutputStream full = new BrokenOutputStream(new IOException("No space left on device"));
      assertThat(PixelsCommand.runInto(full, new PrintWriter(err), command, file)).isOne();
      Pipe pipe = Pipe.open();
      pipe.source().close();
      try (OutputStream closed = Channels.newOutputStream(pipe.sink())) {
        assertThat(PixelsCommand.runInto(closed, new PrintWriter(err), command, file)).isOne();
      }
      assertThat(err.toString().lines())
          .containsExactly("Error: cannot write to standard output: No space left on device");
    }
  }

  @Test
  void aPathOfTheWrongKindIsNamed() throws IOException {
    Path file = text("a.csv", "a\nx\n");
    assertThat(fail("convert", file, file.resolve("b.pxl")))
        .contains("a.csv is a file, not a folder");
    assertThat(fail("sql", "--warehouse", folder.resolve("w"), "-f", folder))
        .contains(folder + " is a folder");
    assertThat(fail("compact", folder, "--workload", folder)).contains(folder + " is a folder");
  }

  @Test
  void aMissingConnectorSparesTheOtherPaths() throws IOException {
    // The tests' core-site.xml names a class for this scheme.
    Result result = run("verify", "absent:///t", pixels("a.pxl", "id int", List.of(1)));
    assertThat(result.status()).isOne();
    assertThat(result.err()).contains("absent:///t", "AbsentFileSystem", "HADOOP_CLASSPATH");
    assertThat(result.out()).contains("a.pxl: OK");
  }

  @Test
  void aWrongOptionExitsWithTwo() throws IOException {
    Path csv = text("a.csv", "a\nx\n");
    for (String option :
        List.of(
            "--decimal-mark=x", "--skip=-1", "--total-rows=-1", "--delimiter=\"", "--zone=UTC")) {
      assertThat(run("convert", csv, folder.resolve("b.pxl"), option).status())
          .as(option)
          .isEqualTo(2);
    }
    Path file = convert(csv);
    for (String option : List.of("--where=a =", "--columns=b", "--zone=Nowhere")) {
      assertThat(run("cat", file, option).status()).as(option).isEqualTo(2);
    }
  }
}

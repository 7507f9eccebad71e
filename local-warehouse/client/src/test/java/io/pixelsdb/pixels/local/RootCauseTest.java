package io.pixelsdb.pixels.local;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.EOFException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;

class RootCauseTest {

  private static final String EXPLANATION = "a.pxl is cut off\nCaused by: EOFException";

  private final Exception damage = new IOException("a.pxl is cut off", new EOFException());

  @Test
  void keepsContextAndDropsWrappers() {
    Exception task = new RuntimeException("Hive Runtime Error while processing row", damage);

    assertThat(RootCause.describe(trace(new RuntimeException(task)), "")).isEqualTo(EXPLANATION);
  }

  @Test
  void saysARepeatedMessageOnce() {
    Exception wrapped = new RuntimeException(new IOException(damage));

    assertThat(RootCause.describe(trace(wrapped), "")).isEqualTo(EXPLANATION);
  }

  @Test
  void readsTracesPastedIntoAMessage() {
    String attempt = "info=[Error: " + trace(new RuntimeException(damage)) + "], ";
    Exception tez = new RuntimeException("Vertex failed, " + attempt + attempt);

    assertThat(RootCause.describe(trace(tez), "")).isEqualTo(EXPLANATION);
  }

  @Test
  void findsAMapReduceFailureInTheLog() {
    String log =
        "WARN LocalJobRunner: job_local1_0001\n"
            + trace(new Exception(damage))
            + "ERROR Task: Ended Job\n"
            + trace(new IllegalStateException("later", new IOException("unrelated")));

    assertThat(RootCause.describe(trace(new Exception("return code 2")), log))
        .isEqualTo(EXPLANATION);
  }

  @Test
  void namesAClassThatTellsSomething() {
    assertThat(RootCause.describe(trace(new ClassNotFoundException("a.B")), ""))
        .isEqualTo("ClassNotFoundException: a.B");
  }

  private static String trace(Throwable failure) {
    StringWriter text = new StringWriter();
    failure.printStackTrace(new PrintWriter(text));
    return text.toString();
  }
}

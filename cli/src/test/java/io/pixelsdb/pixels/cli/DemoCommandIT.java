package io.pixelsdb.pixels.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;

class DemoCommandIT {
  @Test
  void eachEngineReadsTheOthersTableInBatches() {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status = PixelsCommand.run(new PrintWriter(out), new PrintWriter(err), "demo");

    assertThat(status).as("%s", err).isZero();
    assertThat(out.toString()).contains("ColumnarToRow, BatchScan", "Execution mode: vectorized");
  }
}

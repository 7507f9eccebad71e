package io.pixelsdb.pixels.cli.output;

import org.jline.terminal.impl.exec.ExecTerminalProvider;
import org.jline.terminal.spi.SystemStream;

/** Tells people from programs. */
public final class Terminals {
  private Terminals() {}

  public static boolean isTerminal(SystemStream stream) {
    return new ExecTerminalProvider().isSystemStream(stream);
  }
}

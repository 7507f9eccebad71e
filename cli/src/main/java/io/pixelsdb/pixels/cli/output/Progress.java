package io.pixelsdb.pixels.cli.output;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.function.DoubleConsumer;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jline.terminal.spi.SystemStream;
import org.jspecify.annotations.Nullable;

/**
 * A progress bar for work that is measured in bytes. It appears only if standard error is a
 * terminal and the work has taken half a second, and leaves nothing behind. Any thread may use it.
 */
public final class Progress implements AutoCloseable {
  private static final Duration DELAY = Duration.ofMillis(500);
  private static final int MIN_STEP_BYTES = 64 << 10;
  private static final int WIDTH = 79;
  private static final String ERASE_LINE = "\r\033[K";

  private final PrintWriter err;
  private final String task;
  private final long totalBytes;
  private final long startNanos = System.nanoTime();
  private long doneBytes;
  private boolean isWaiting = true;
  private @Nullable ProgressBar bar;

  /** Guarded by {@link #err}, since the bar draws on a thread of its own. */
  private boolean mayDraw = true;

  public Progress(PrintWriter err, String task, long totalBytes) {
    this.err = err;
    this.task = task;
    this.totalBytes = totalBytes;
  }

  public synchronized void add(long bytes) {
    doneBytes += bytes;
    if (isWaiting && System.nanoTime() - startNanos > DELAY.toNanos()) {
      isWaiting = false;
      bar = Terminals.isTerminal(SystemStream.Error) ? newBar() : null;
    }
    if (bar != null) {
      bar.stepTo(Math.min(doneBytes, totalBytes));
    }
  }

  /** Returns what to tell how much of a step of this size is done, from 0 to 1. */
  public DoubleConsumer step(long bytes) {
    long[] reported = {0};
    return done -> {
      long now = (long) (done * (double) bytes);
      // Callers may report each row.
      if (now - reported[0] >= MIN_STEP_BYTES || done >= 1) {
        add(now - reported[0]);
        reported[0] = now;
      }
    };
  }

  /** Prints a line where the bar is, which then moves below it. */
  public synchronized void println(PrintWriter stream, String line) {
    synchronized (err) {
      erase();
      stream.println(line);
      stream.flush();
    }
  }

  @Override
  public synchronized void close() {
    isWaiting = false;
    synchronized (err) {
      mayDraw = false;
      erase();
    }
    if (bar != null) {
      bar.close();
    }
  }

  private ProgressBar newBar() {
    return new ProgressBarBuilder()
        .setTaskName(task)
        .setInitialMax(totalBytes)
        .startsFrom(0, Duration.ofNanos(System.nanoTime() - startNanos))
        .setUnit(" MiB", 1 << 20)
        .setStyle(ProgressBarStyle.UNICODE_BLOCK)
        .setUpdateIntervalMillis(200)
        .setConsumer(new DelegatingProgressBarConsumer(this::draw, WIDTH))
        .build();
  }

  private void draw(String line) {
    synchronized (err) {
      if (mayDraw) {
        err.append('\r').append(line).flush();
      }
    }
  }

  private void erase() {
    if (bar != null) {
      err.append(ERASE_LINE).flush();
    }
  }
}

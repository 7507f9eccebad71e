package io.pixelsdb.pixels.format.split;

import io.pixelsdb.pixels.format.internal.Internal;
import io.pixelsdb.pixels.format.internal.work.Parallel;
import io.pixelsdb.pixels.format.io.InputFile;
import io.pixelsdb.pixels.format.read.PixelsReader;
import java.io.IOException;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the bytes that planning has read from the ends of files.
 *
 * <p>No listing can tell for sure that a file was replaced, or may no longer be read. So what is
 * remembered may steer how work is divided and never what a query returns: tasks open their files
 * themselves, and rows are ruled out only by the file as it is now.
 */
@Internal
public final class TailCache {
  /** The one that planners use. */
  public static final TailCache SHARED = new TailCache(32 << 20);

  private final long maxBytes;
  private final Map<Object, Recording> entries =
      new LinkedHashMap<>(16, 0.75f, /* accessOrder= */ true);
  private long bytes;

  public TailCache(long maxBytes) {
    this.maxBytes = maxBytes;
  }

  /**
   * Asks a question about a file's footers.
   *
   * @param mayBeStale whether an answer would do no harm if it were about an earlier file of that
   *     name. Any other answer comes from the file system
   */
  public <T> T ask(DataFile file, Parallel.Task<PixelsReader, T> question, Predicate<T> mayBeStale)
      throws IOException {
    Object version = file.version();
    Recording known = get(version);
    if (known != null) {
      try (PixelsReader reader = PixelsReader.open(known)) {
        T answer = question.apply(reader);
        if (mayBeStale.test(answer)) {
          return answer;
        }
      } catch (IOException e) {
        // The question needs other bytes, or does not suit the earlier file.
      }
      remove(version);
    }
    InputFile opened = file.open();
    Recording fresh = new Recording(opened);
    try (PixelsReader reader = PixelsReader.open(fresh.record(opened))) {
      T answer = question.apply(reader);
      put(version, fresh);
      return answer;
    }
  }

  private synchronized @Nullable Recording get(Object version) {
    return entries.get(version);
  }

  private synchronized void remove(Object version) {
    Recording removed = entries.remove(version);
    bytes -= removed == null ? 0 : removed.bytes();
  }

  private synchronized void put(Object version, Recording recording) {
    remove(version);
    if (recording.bytes() <= maxBytes) {
      entries.put(version, recording);
      bytes += recording.bytes();
    }
    for (Iterator<Recording> eldest = entries.values().iterator(); bytes > maxBytes; ) {
      bytes -= eldest.next().bytes();
      eldest.remove();
    }
  }
}

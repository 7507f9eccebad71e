package io.pixelsdb.pixels.format.io;

import io.pixelsdb.pixels.format.internal.work.Parallel;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Turns reads into requests that run side by side. While all can run at once, another one costs
 * only a share of a wait, so only short gaps are read over. Beyond that number it costs a whole
 * wait.
 */
final class Requests {
  /** A longer range arrives sooner in parts. It also bounds the memory of a merged request. */
  private static final int MAX_REQUEST_BYTES = 4 << 20;

  private Requests() {}

  static void execute(InputFile file, List<Read> reads) throws IOException {
    List<Read> parts = inParts(reads);
    // Even then not the whole worth of a wait, since wasted bytes also cost processor and network
    // time.
    long maxGap =
        file.mergeGapBytes() / (parts.size() > Parallel.MAX_THREADS ? 4 : Parallel.MAX_THREADS);
    List<List<Read>> requests = new ArrayList<>();
    List<Read> request = new ArrayList<>();
    long end = 0;
    for (Read part : parts) {
      if (request.isEmpty()
          || part.position - end > maxGap
          || part.end() - request.get(0).position > MAX_REQUEST_BYTES) {
        request = new ArrayList<>();
        requests.add(request);
      }
      request.add(part);
      end = Math.max(end, part.end());
    }
    Parallel.map(requests, next -> send(file, next));
  }

  private static List<Read> inParts(List<Read> reads) {
    List<Read> parts = new ArrayList<>();
    for (Read read : reads) {
      for (int done = 0;
          done < read.length;
          done += Math.min(MAX_REQUEST_BYTES, read.length - done)) {
        parts.add(
            new Read(
                read.position + done,
                read.target,
                read.offset + done,
                Math.min(MAX_REQUEST_BYTES, read.length - done)));
      }
    }
    parts.sort(Comparator.comparingLong(part -> part.position));
    return parts;
  }

  private static Read send(InputFile file, List<Read> parts) throws IOException {
    Read first = parts.get(0);
    long end = parts.stream().mapToLong(Read::end).max().orElse(0);
    Read whole = parts.size() == 1 ? first : Read.of(first.position, (int) (end - first.position));
    file.read(whole.position, whole.target, whole.offset, whole.length);
    if (whole != first) {
      parts.forEach(part -> part.fillFrom(whole));
    }
    return first;
  }
}

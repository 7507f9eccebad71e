package io.pixelsdb.pixels.format.internal.condition;

import io.pixelsdb.pixels.format.internal.codec.LikePattern;
import io.pixelsdb.pixels.format.internal.codec.Slices;
import io.pixelsdb.pixels.format.vector.BytesVector;
import io.pixelsdb.pixels.format.vector.Vector;
import java.nio.ByteBuffer;

/**
 * Tests text against a pattern. Where values lie together, one search for the pattern's longest
 * literal runs across them, and only those that hold it are looked at.
 */
final class LikeMatcher extends RowMatcher {
  private final LikePattern pattern;
  private final long flip;
  private ByteBuffer text = Slices.view(new byte[0]);

  LikeMatcher(LikePattern pattern, boolean negated) {
    super(/* matchesNull= */ false);
    this.pattern = pattern;
    this.flip = negated ? -1 : 0;
  }

  @Override
  @SuppressWarnings({"ByteBufferBackingArray", "ReferenceEquality"}) // It wraps a whole array.
  long matchValues(Vector vector, int first, int count) {
    BytesVector slices = (BytesVector) vector;
    if (text.array() != slices.data()) {
      text = Slices.view(slices.data());
    }
    int[] starts = slices.starts();
    int[] lengths = slices.lengths();
    int spanEnd = pattern.needle.length == 0 ? -1 : slices.endOfAdjacent(first, count);
    long bits = 0;
    int found = -1;
    for (int i = 0; i < count; i++) {
      int start = starts[first + i];
      int end = start + lengths[first + i];
      if (spanEnd >= 0) {
        if (found < start && start < end) {
          found = Slices.indexOf(text, start, spanEnd, pattern.needle);
          if (found < 0) {
            break;
          }
        }
        if (start == end || found + pattern.needle.length > end) {
          continue;
        }
      }
      if ((spanEnd >= 0 && pattern.isContains()) || pattern.matches(text, start, end)) {
        bits |= 1L << i;
      }
    }
    return flip ^ bits;
  }
}

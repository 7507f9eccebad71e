package io.pixelsdb.pixels.format.internal.condition;

import io.pixelsdb.pixels.format.internal.codec.Doubles;
import io.pixelsdb.pixels.format.internal.codec.Int128;
import io.pixelsdb.pixels.format.internal.codec.Slices;
import io.pixelsdb.pixels.format.schema.Type;
import io.pixelsdb.pixels.format.vector.BytesVector;
import io.pixelsdb.pixels.format.vector.DoubleVector;
import io.pixelsdb.pixels.format.vector.LongVector;
import io.pixelsdb.pixels.format.vector.Vector;
import io.pixelsdb.pixels.format.vector.WideDecimalVector;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** The kernels that test vectors against a {@link ValueSet}. */
final class ValueMatchers {
  private ValueMatchers() {}

  static RowMatcher of(ValueSet set, Type type, boolean matchesNull) {
    if (set.edges.isEmpty()) {
      return new RowMatcher(matchesNull) {
        @Override
        long matchValues(Vector vector, int first, int count) {
          return set.startsInside ? -1 : 0;
        }
      };
    }
    switch (type.storage()) {
      case BYTES:
        return new BytesMatcher(set, matchesNull);
      case WIDE_DECIMAL:
        return new WideDecimalMatcher(set, matchesNull);
      default:
        return new LongMatcher(set, matchesNull);
    }
  }

  /** The edges that integers of some width can reach, and what holds below the first of those. */
  private static final class ReachableEdges {
    final List<BigInteger> edges = new ArrayList<>();
    final long flip;

    ReachableEdges(ValueSet set, int bits) {
      int below = 0;
      for (Key edge : set.edges) {
        if (edge.number.bitLength() < bits) {
          edges.add(edge.number);
        } else if (edge.number.signum() < 0) {
          below++;
        }
      }
      flip = set.contains(below) ? -1 : 0;
    }
  }

  /** A list of values that spans more than this is searched instead. */
  private static final long MAX_BITMAP_SPAN = 1 << 25;

  /** Serves doubles too, by their rank. */
  private static final class LongMatcher extends RowMatcher {
    private final long[] edges;
    private final long flip;
    private final long[] ranks = new long[Long.SIZE];

    /** If not empty, a bit for each value from the first edge to the last, set at an odd rank. */
    private final long[] bitmap;

    LongMatcher(ValueSet set, boolean matchesNull) {
      super(matchesNull);
      ReachableEdges reachable = new ReachableEdges(set, 64);
      edges = reachable.edges.stream().mapToLong(BigInteger::longValue).toArray();
      flip = reachable.flip;
      long span =
          edges.length > 2 && edges.length % 2 == 0 ? edges[edges.length - 1] - edges[0] : -1;
      BitSet odd = new BitSet();
      for (int i = edges.length - 2; span > 0 && span <= MAX_BITMAP_SPAN && i >= 0; i -= 2) {
        odd.set((int) (edges[i] - edges[0]), (int) (edges[i + 1] - edges[0]));
      }
      bitmap = odd.toLongArray();
    }

    @Override
    long matchValues(Vector vector, int first, int count) {
      if (vector instanceof LongVector) {
        return flip ^ oddRanks(((LongVector) vector).values(), first, count);
      }
      double[] values = ((DoubleVector) vector).values();
      for (int i = 0; i < count; i++) {
        ranks[i] = Doubles.rank(values[first + i]);
      }
      return flip ^ oddRanks(ranks, 0, count);
    }

    /** One bit for each value that has an odd number of edges at or below it. */
    private long oddRanks(long[] values, int first, int count) {
      long bits = 0;
      if (edges.length == 1 || edges.length == 2) {
        long low = edges[0];
        long span = (edges.length == 1 ? Long.MAX_VALUE : edges[1] - 1) - low;
        for (int i = 0; i < count; i++) {
          // The borrow of an unsigned span - offset; a comparison would often be mispredicted.
          long offset = values[first + i] - low;
          bits |= ((~span & offset) | ((~span | offset) & (span - offset))) >>> 63 << i;
        }
        return ~bits;
      }
      if (bitmap.length > 0) {
        for (int i = 0; i < count; i++) {
          long offset = values[first + i] - edges[0];
          bits |=
              offset >>> 6 < bitmap.length
                  ? ((bitmap[(int) (offset >>> 6)] >>> offset) & 1) << i
                  : 0;
        }
        return bits;
      }
      for (int i = 0; i < count; i++) {
        int found = Arrays.binarySearch(edges, values[first + i]);
        bits |= ((found >= 0 ? found + 1 : -found - 1) & 1L) << i;
      }
      return bits;
    }
  }

  /** Finds each value among the edges by bisection. */
  private abstract static class SearchingMatcher extends RowMatcher {
    private final int edgeCount;
    private final long flip;

    SearchingMatcher(int edgeCount, long flip, boolean matchesNull) {
      super(matchesNull);
      this.edgeCount = edgeCount;
      this.flip = flip;
    }

    @Override
    final long matchValues(Vector vector, int first, int count) {
      long bits = 0;
      for (int i = 0; i < count; i++) {
        int low = 0;
        int high = edgeCount;
        while (low < high) {
          int middle = (low + high) >>> 1;
          if (compare(vector, first + i, middle) >= 0) {
            low = middle + 1;
          } else {
            high = middle;
          }
        }
        bits |= (low & 1L) << i;
      }
      return flip ^ bits;
    }

    abstract int compare(Vector vector, int row, int edge);
  }

  private static final class BytesMatcher extends SearchingMatcher {
    private final byte[][] edges;

    BytesMatcher(ValueSet set, boolean matchesNull) {
      super(set.edges.size(), set.startsInside ? -1 : 0, matchesNull);
      edges = set.edges.stream().map(edge -> edge.bytes).toArray(byte[][]::new);
    }

    @Override
    int compare(Vector vector, int row, int edge) {
      BytesVector slices = (BytesVector) vector;
      return Slices.compare(
          slices.data(),
          slices.starts()[row],
          slices.lengths()[row],
          edges[edge],
          0,
          edges[edge].length);
    }
  }

  private static final class WideDecimalMatcher extends SearchingMatcher {
    private final long[] high;
    private final long[] low;

    WideDecimalMatcher(ValueSet set, boolean matchesNull) {
      this(new ReachableEdges(set, 128), matchesNull);
    }

    private WideDecimalMatcher(ReachableEdges reachable, boolean matchesNull) {
      super(reachable.edges.size(), reachable.flip, matchesNull);
      high = reachable.edges.stream().mapToLong(Int128::high).toArray();
      low = reachable.edges.stream().mapToLong(BigInteger::longValue).toArray();
    }

    @Override
    int compare(Vector vector, int row, int edge) {
      WideDecimalVector decimals = (WideDecimalVector) vector;
      return Int128.compare(decimals.high()[row], decimals.low()[row], high[edge], low[edge]);
    }
  }
}

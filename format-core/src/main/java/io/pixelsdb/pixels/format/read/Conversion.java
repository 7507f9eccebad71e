package io.pixelsdb.pixels.format.read;

import io.pixelsdb.pixels.format.internal.metadata.Statistics;
import io.pixelsdb.pixels.format.schema.Type;
import io.pixelsdb.pixels.format.vector.Vector;

/** Turns stored values into those of a reader's type. An instance serves one column of one scan. */
interface Conversion {
  /** For types whose values are held alike. */
  Conversion NONE =
      new Conversion() {
        @Override
        public void apply(Vector stored, Vector out, int count) {}

        @Override
        public Statistics apply(Statistics stored) {
          return stored;
        }
      };

  /** Returns the conversion between types for which {@link Type#isReadableAs} holds. */
  static Conversion between(Type stored, Type wanted, Scan scan) {
    switch (stored.kind()) {
      case DECIMAL:
        return stored.scale() == wanted.scale() && stored.storage() == wanted.storage()
            ? NONE
            : new Rescaling(stored, wanted);
      case TIMESTAMP:
        return stored.equals(wanted) ? NONE : ZoneShift.toInstants(scan.zone());
      case INSTANT:
        return stored.equals(wanted) ? NONE : ZoneShift.toWallClock(scan.zone());
      case TIME:
        return stored.equals(wanted) ? NONE : new TimeToText();
      case VECTOR:
        return stored.equals(wanted) ? NONE : new VectorToArray();
      case CHAR:
        return new CharPadding(
            scan.padsChar() && wanted.kind() == Type.Kind.CHAR ? wanted.length() : 0);
      default:
        return NONE;
    }
  }

  /** Converts values. The vectors have the same nulls, and are one if their storage is the same. */
  void apply(Vector stored, Vector out, int count);

  /** Returns statistics that hold for the converted values. */
  Statistics apply(Statistics stored);
}

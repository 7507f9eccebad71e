package io.pixelsdb.pixels.cli.text;

import com.fasterxml.jackson.core.io.NumberInput;
import io.pixelsdb.pixels.cli.output.Printable;
import io.pixelsdb.pixels.cli.text.ValueShape.Kind;
import io.pixelsdb.pixels.format.schema.Type;
import java.math.BigDecimal;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds a type that holds all of a column's texts without loss, and else {@code string}. */
public final class TypeGuess {
  /** A double keeps any number of this many digits. */
  private static final int SAFE_DOUBLE_DIGITS = 15;

  private static final int MAX_PRECISION = 38;

  /** Whether {@code 1.10} and {@code 1.1} are known to be the same value, as in JSON's numbers. */
  private final boolean ignoresSpelling;

  private @Nullable Kind kind;
  private @Nullable String whyText;

  private long minimum;
  private long maximum;
  private boolean fitsLong = true;
  private boolean fitsDecimal = true;
  private boolean fitsDouble = true;
  private int wholeDigits;
  private int minScale = Integer.MAX_VALUE;
  private int maxScale;
  private boolean hasZeroFraction;
  private boolean hasTrailingZeros;

  public TypeGuess(boolean ignoresSpelling) {
    this.ignoresSpelling = ignoresSpelling;
  }

  public boolean isText() {
    return kind == Kind.TEXT;
  }

  public void addText(String text, long line) {
    if (kind != null && kind != Kind.TEXT) {
      whyText = Printable.quote(text) + " in line " + line;
    }
    kind = Kind.TEXT;
  }

  /** Takes a value that may be a date or a time, but is no number or boolean. */
  public void addQuoted(String text, long line) {
    Kind shape = isText() ? Kind.TEXT : ValueShape.of(text);
    add(shape.compareTo(Kind.DATE) < 0 ? Kind.TEXT : shape, text, line);
  }

  public void add(String text, boolean hasDecimalComma, long line) {
    if (!isText()) {
      Kind shape = ValueShape.of(text);
      if (hasDecimalComma && shape.compareTo(Kind.DATE) < 0 && text.contains(".")) {
        addText(text, line);
        return;
      } else if (hasDecimalComma && shape == Kind.TEXT) {
        Kind withPoint = ValueShape.of(text.replace(',', '.'));
        if (withPoint.compareTo(Kind.DATE) < 0) {
          add(withPoint, text.replace(',', '.'), line);
          return;
        }
      }
      boolean isOtherExponent = ignoresSpelling && shape == Kind.TEXT;
      add(isOtherExponent ? Kind.SCIENTIFIC : shape, text, line);
    }
  }

  private void add(Kind shape, String text, long line) {
    Kind family = shape == Kind.SCIENTIFIC ? Kind.NUMBER : shape;
    if (family == Kind.TEXT
        || (kind != null && kind != family)
        || (family == Kind.NUMBER && !addNumber(shape, text))) {
      addText(text, line);
    } else {
      kind = family;
    }
  }

  /** Returns whether some type still holds all the numbers. */
  private boolean addNumber(Kind shape, String text) {
    if (shape == Kind.SCIENTIFIC) {
      fitsDecimal = false;
      fitsDouble = fitsDouble && (!Character.isDigit(last(text)) || survivesAsDouble(text));
      return isDouble();
    }
    int sign = text.charAt(0) == '-' ? 1 : 0;
    int point = text.indexOf('.');
    int scale = point < 0 ? 0 : text.length() - point - 1;
    int whole = (point < 0 ? text.length() : point) - sign;
    boolean isBelowOne = text.charAt(sign) == '0';
    wholeDigits = Math.max(wholeDigits, isBelowOne ? 0 : whole);
    minScale = Math.min(minScale, scale);
    maxScale = Math.max(maxScale, scale);
    hasZeroFraction |= scale == 1 && last(text) == '0';
    hasTrailingZeros |= scale > 1 && last(text) == '0';
    fitsDecimal &= !(sign == 1 && isBelowOne && new BigDecimal(text).signum() == 0);
    fitsDouble = fitsDouble && (whole + scale <= SAFE_DOUBLE_DIGITS || survivesAsDouble(text));
    if (maxScale == 0 && fitsLong) {
      fitsLong = NumberInput.inLongRange(text.substring(sign), sign == 1);
      long value = fitsLong ? Long.parseLong(text) : 0;
      minimum = Math.min(minimum, value);
      maximum = Math.max(maximum, value);
    }
    return isDecimal() || isDouble();
  }

  private static boolean survivesAsDouble(String text) {
    double value = NumberInput.parseDouble(text, true);
    String shortest = ValueText.of(value);
    return shortest.equals(text)
        || (Double.isFinite(value)
            && new BigDecimal(shortest).compareTo(new BigDecimal(text)) == 0);
  }

  private static char last(String text) {
    return text.charAt(text.length() - 1);
  }

  /** With scales that differ, only the shortest spellings can be told from the values. */
  private boolean isDecimal() {
    return fitsDecimal
        && wholeDigits + maxScale <= MAX_PRECISION
        && (minScale == maxScale || ignoresSpelling || !(hasTrailingZeros || hasZeroFraction));
  }

  private boolean isDouble() {
    return fitsDouble
        && (ignoresSpelling || !(hasTrailingZeros || (hasZeroFraction && minScale == 0)));
  }

  public Type type() {
    if (kind != Kind.NUMBER) {
      return kind == null || kind == Kind.TEXT
          ? Type.STRING
          : Type.of(Type.Kind.valueOf(kind.name()));
    } else if (!isDecimal() || (minScale != maxScale && isDouble())) {
      return Type.DOUBLE;
    } else if (maxScale == 0 && fitsLong) {
      return minimum == (int) minimum && maximum == (int) maximum ? Type.INT : Type.BIGINT;
    }
    // The widest of its size, so that the files of one table tend to agree.
    boolean isWide = wholeDigits + maxScale > Type.MAX_LONG_PRECISION;
    return Type.decimal(isWide ? MAX_PRECISION : Type.MAX_LONG_PRECISION, maxScale);
  }

  /** The value that made it text, if those before it were not. */
  public Optional<String> whyText() {
    return Optional.ofNullable(whyText);
  }
}

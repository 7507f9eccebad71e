package io.pixelsdb.pixels.format.error;

import java.io.IOException;

/** The file uses a version, type or encoding that this release cannot read. */
public final class UnsupportedFeatureException extends IOException {
  private static final long serialVersionUID = 1L;

  public UnsupportedFeatureException(String file, String feature) {
    super(file + " uses " + feature + ", which this release of Pixels cannot read");
  }
}

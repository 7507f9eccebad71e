package io.pixelsdb.pixels.extras.json;

import java.io.IOException;

/** Valid JSON that the table cannot hold. Whoever has the parser adds the field's name. */
final class MisfitException extends IOException {
  private static final long serialVersionUID = 1L;

  MisfitException(String cause) {
    super(cause);
  }
}

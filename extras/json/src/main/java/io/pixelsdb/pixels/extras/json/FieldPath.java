package io.pixelsdb.pixels.extras.json;

import com.fasterxml.jackson.core.JsonStreamContext;
import io.pixelsdb.pixels.extras.common.Excerpt;

/** Names the place of a parser or generator, such as {@code user.tags[2]}. */
final class FieldPath {
  private FieldPath() {}

  /** Empty outside every field. */
  static String of(JsonStreamContext place) {
    StringBuilder path = new StringBuilder();
    for (JsonStreamContext step = place; step != null; step = step.getParent()) {
      if (step.inArray() && step.hasCurrentIndex()) {
        path.insert(0, "[" + step.getCurrentIndex() + "]");
      } else if (step.hasCurrentName()) {
        path.insert(0, "." + step.getCurrentName());
      }
    }
    return Excerpt.of(path.substring(path.indexOf(".") == 0 ? 1 : 0));
  }
}

package io.pixelsdb.pixels.extras.azure;

import static io.pixelsdb.pixels.extras.azure.AzureEntity.PARTITION_KEY;
import static io.pixelsdb.pixels.extras.azure.AzureEntity.ROW_KEY;
import static io.pixelsdb.pixels.extras.azure.AzureEntity.TIMESTAMP;

import com.azure.data.tables.models.TableEntity;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The properties to read. Columns match in any case, but the service selects by exact names, which
 * may differ from entity to entity. So names are learned from whole entities, and a page of
 * selected properties counts only if every entity has every column.
 */
final class Projection {
  private final boolean wantsAll;
  private final Set<String> wanted = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
  private final Set<String> spellings = new LinkedHashSet<>(Arrays.asList(PARTITION_KEY, ROW_KEY));

  Projection(@Nullable List<String> columns) {
    wantsAll = columns == null;
    wanted.addAll(spellings);
    wanted.addAll(columns == null ? Collections.emptyList() : columns);
    if (wanted.contains(TIMESTAMP)) {
      spellings.add(TIMESTAMP);
    }
  }

  boolean isNarrow() {
    return !wantsAll;
  }

  /** Whether the names are known before any entity is seen. */
  boolean hasOnlySystemProperties() {
    return !wantsAll && spellings.size() == wanted.size();
  }

  List<String> selection() {
    return new ArrayList<>(spellings);
  }

  /** Learns the names in a page, and says whether a selection would have been enough for it. */
  boolean covers(List<TableEntity> entities) {
    boolean isComplete = !wantsAll;
    Set<String> found = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (TableEntity entity : wantsAll ? Collections.<TableEntity>emptyList() : entities) {
      found.clear();
      entity
          .getProperties()
          .forEach((name, value) -> {
            if (value != null && wanted.contains(name)) {
              found.add(name);
              spellings.add(name);
            }
          });
      isComplete &= found.size() == wanted.size();
    }
    return isComplete;
  }

  void copy(TableEntity from, AzureEntity to) {
    to.values.clear();
    from.getProperties()
        .forEach((name, value) -> {
          // Only the protocol's own names, such as "odata.etag", have a dot.
          if (value != null && (wantsAll ? !name.contains("odata.") : wanted.contains(name))) {
            to.values.put(name, value instanceof UUID ? value.toString() : value);
          }
        });
  }
}

package io.pixelsdb.pixels.extras.azure;

import static java.util.stream.Collectors.joining;

import com.azure.data.tables.models.TableEntity;
import java.io.IOException;
import java.util.Collections;
import java.util.Iterator;
import java.util.Map;
import java.util.stream.Stream;

/** Reads the entities of a slice, a page at a time. */
final class SliceReader {
  /** The size of the first page, which is read whole to learn how names are spelled. */
  private static final int SAMPLE_SIZE = 10;

  private final Slice slice;
  private final TableService service;
  private final Projection projection;
  private final Runnable onPage;
  private boolean selects;
  private boolean needsSample;
  private int range;
  private Map<String, String> token = TableService.NO_TOKEN;
  private Iterator<TableEntity> entities = Collections.emptyIterator();

  /** The callback tells the engine that the task is alive, as many pages in a row may be empty. */
  SliceReader(Slice slice, String key, Runnable onPage) {
    this.slice = slice;
    this.service = new TableService(slice.options, key);
    this.projection = new Projection(slice.columns);
    this.onPage = onPage;
    this.selects = projection.hasOnlySystemProperties();
    this.needsSample = projection.isNarrow() && !selects;
  }

  boolean next(AzureEntity entity) throws IOException {
    while (!entities.hasNext()) {
      if (range == slice.partitionKeys.size()) {
        return false;
      }
      TableService.Page page = nextPage();
      entities = page.entities.iterator();
      token = page.nextToken;
      range += token.isEmpty() ? 1 : 0;
      onPage.run();
    }
    projection.copy(entities.next(), entity);
    return true;
  }

  float progress() {
    return (float) range / Math.max(1, slice.partitionKeys.size());
  }

  private TableService.Page nextPage() throws IOException {
    String filter =
        Stream.of(
                slice.partitionKeys.get(range).filter(AzureEntity.PARTITION_KEY),
                slice.rowKeyFilter,
                slice.options.filter)
            .filter(part -> !part.isEmpty())
            .map(part -> "(" + part + ")")
            .collect(joining(" and "));
    int size = slice.options.pageSize;
    if (selects) {
      TableService.Page page = service.fetch(filter, projection.selection(), size, token);
      if (projection.covers(page.entities)) {
        return page;
      }
    }
    TableService.Page page =
        service.fetch(
            filter,
            Collections.emptyList(),
            needsSample ? Math.min(size, SAMPLE_SIZE) : size,
            token);
    if (!page.entities.isEmpty()) {
      // Where properties are often missing, a selection would only double the requests.
      selects = projection.covers(page.entities);
      needsSample = false;
    }
    return page;
  }
}

package io.pixelsdb.pixels.benchmarks.data;

import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.write.PixelsWriter;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Synthetic orders as a document store holds them, with nulls at every level. */
public final class NestedData implements DataSet {
  public static final NestedData TABLE = new NestedData();

  private static final long ROWS_AT_SCALE_1 = 2_000_000;

  private NestedData() {}

  @Override
  public String name() {
    return "documents";
  }

  @Override
  public Schema schema() {
    return Schema.parse(
        "id bigint, customer struct<id:bigint,name:string,segment:string,address:struct<city:string,zip:int,lat:double>>, "
            + "items array<struct<sku:bigint,quantity:int,price:decimal(12,2),note:string>>, "
            + "tags array<string>, attributes map<string,string>, scores array<double>");
  }

  @Override
  public void generate(double scale, int part, int partCount, PixelsWriter writer)
      throws IOException {
    SplittableRandom random = new SplittableRandom(part);
    long rows = (long) (ROWS_AT_SCALE_1 * scale) / partCount;
    for (long id = part * rows; id < (part + 1) * rows; id++) {
      int customer = random.nextInt(200_000);
      List<?> address = List.of("city " + customer % 900, customer % 9000, customer % 9000 / 100.0);
      Map<String, String> attributes = new LinkedHashMap<>();
      random
          .ints(random.nextInt(6), 0, 12)
          .forEach(key -> attributes.put("key" + key, "value " + random.nextInt(50)));
      writer.writeRow(
          id,
          orNull(
              random,
              Arrays.asList(
                  customer,
                  "Customer " + customer,
                  "segment " + customer % 5,
                  orNull(random, address))),
          Stream.generate(() -> item(random)).limit(1 + random.nextInt(7)).toList(),
          orNull(
              random, random.ints(random.nextInt(5), 0, 200).mapToObj(tag -> "tag" + tag).toList()),
          orNull(random, attributes),
          random.doubles(8).boxed().toList());
    }
  }

  private static List<?> item(SplittableRandom random) {
    return Arrays.asList(
        random.nextInt(1_000_000),
        1 + random.nextInt(50),
        BigDecimal.valueOf(random.nextInt(500_000), 2),
        random.nextInt(4) > 0 ? null : "note " + Long.toString(random.nextLong(), 36));
  }

  private static @Nullable Object orNull(SplittableRandom random, Object value) {
    return random.nextInt(20) == 0 ? null : value;
  }

  public static List<Query> queries() {
    return List.of(
        Query.headline(Query.NOOP, "SELECT * FROM documents"),
        Query.headline(
            "fields",
            "SELECT sum(customer.id), max(customer.address.lat), sum(length(customer.name)) FROM documents"),
        Query.headline(
            "grouped",
            "SELECT customer.segment, count(*), sum(customer.address.zip) FROM documents WHERE customer.address.lat < 20 GROUP BY customer.segment"),
        Query.headline(
            "selective",
            "SELECT id, items[0].sku, customer.name, attributes['key1'], scores[3] FROM documents WHERE customer.id = 777"),
        Query.headline(
            "explode",
            "SELECT sum(item.quantity), max(item.sku) FROM documents LATERAL VIEW explode(items) v AS item"),
        Query.headline(
            "arrays",
            "SELECT count(*), max(scores[7]) FROM documents WHERE array_contains(tags, 'tag7')"),
        Query.headline(
            "map", "SELECT count(*) FROM documents WHERE attributes['key3'] = 'value 9'"));
  }
}

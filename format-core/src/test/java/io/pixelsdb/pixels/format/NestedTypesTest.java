package io.pixelsdb.pixels.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pixelsdb.pixels.format.error.SchemaMismatchException;
import io.pixelsdb.pixels.format.filter.Filter;
import io.pixelsdb.pixels.format.read.BatchReader;
import io.pixelsdb.pixels.format.read.PixelsReader;
import io.pixelsdb.pixels.format.read.ReadSchema;
import io.pixelsdb.pixels.format.read.Scan;
import io.pixelsdb.pixels.format.schema.Column;
import io.pixelsdb.pixels.format.schema.Limits;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.schema.SchemaMerger;
import io.pixelsdb.pixels.format.schema.Type;
import io.pixelsdb.pixels.format.vector.Batch;
import io.pixelsdb.pixels.format.write.PixelsWriter;
import io.pixelsdb.pixels.format.write.WriteOptions;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class NestedTypesTest {
  private static final Schema NESTED =
      Schema.parse(
          "id int, tags array<string>, prices map<int,decimal(9,2)>, grid array<array<double>>, "
              + "who struct<name:string,born:date,at:struct<zip:smallint,photo:binary,ok:boolean>,ids:array<bigint>>, "
              + "items array<struct<sku:char(20),big:decimal(38,10),notes:map<string,array<float>>>>, nothing struct<>");

  static IntStream seeds() {
    return IntStream.range(0, 40);
  }

  private static List<Object> list(Object... values) {
    return Arrays.asList(values);
  }

  private static MemoryFile write(String schema, Object... values) throws IOException {
    return MemoryFile.write(
        Schema.parse(schema),
        Arrays.stream(values).map(Collections::singletonList).toList(),
        Map.of());
  }

  private static List<Object> column(MemoryFile file, Scan scan) throws IOException {
    return file.rows(scan).stream().map(row -> row.get(0)).toList();
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void rowsComeBackWholeOrFilteredOrCopied(int seed) throws IOException {
    Random random = new Random(seed * 7919L);
    Map<String, String> settings = RandomRows.settingsOfAnyVersion(random);
    int stride = Integer.parseInt(settings.get("pixels.row.index.stride"));
    List<List<Object>> rows =
        RandomRows.generate(random, NESTED, 1 + random.nextInt(Math.min(1500, 60 * stride)));
    MemoryFile file = MemoryFile.write(NESTED, rows, settings);

    file.isRemote = seed % 4 == 0;
    assertThat(file.metadata().version()).isEqualTo(2);
    assertThat(file.metadata().schema()).isEqualTo(NESTED);
    assertThat(RandomRows.text(file.rows(Scan.ALL, 1 + random.nextInt(2000))))
        .isEqualTo(RandomRows.text(rows));
    RandomFilter.checkOn(file, Scan.ALL.as(NESTED), NESTED, rows, random, 25);

    MemoryFile copy = new MemoryFile();
    try (PixelsReader reader = PixelsReader.open(file);
        PixelsWriter writer =
            PixelsWriter.create(
                copy, NESTED, WriteOptions.from(RandomRows.settingsOfAnyVersion(random)::get))) {
      BatchReader batches = reader.batches(Scan.ALL);
      for (Batch batch = batches.newBatch(); batches.next(batch); ) {
        writer.write(batch);
      }
      writer.commit();
    }
    assertThat(RandomRows.text(copy.rows(Scan.ALL))).isEqualTo(RandomRows.text(rows));
  }

  @Test
  void nullEmptyAndAllNullStayDistinct() throws IOException {
    Object[] arrays = {null, list(), list((Object) null), list(4, null)};
    Object[] maps = {null, Map.of(), Collections.singletonMap("k", null)};
    Object[] structs = {null, list(null, null)};

    assertThat(column(write("a array<int>", arrays), Scan.ALL)).containsExactly(arrays);
    assertThat(column(write("m map<string,int>", maps), Scan.ALL)).containsExactly(maps);
    MemoryFile file = write("s struct<a:int,b:string>", structs);
    assertThat(column(file, Scan.ALL)).containsExactly(structs);
    assertThat(column(file, Scan.ALL.where(Filter.isNotNull("s")))).containsExactly(structs[1]);
    assertThat(column(file, Scan.ALL.where(Filter.isNull("a").within("s"))))
        .containsExactly(structs);
  }

  @Test
  void oneFieldIsReadAloneAndItsFilterSkipsData() throws IOException {
    Random random = new Random(1);
    MemoryFile file =
        write(
            "s struct<id:bigint,noise:double,text:string>",
            IntStream.range(0, 300_000)
                .mapToObj(i -> list(i, random.nextDouble(), "t" + random.nextLong()))
                .toArray());

    assertThat(column(file, Scan.ALL.select(Schema.parse("s struct<id:bigint>"))))
        .hasSize(300_000)
        .startsWith(list(0L), list(1L));
    assertThat(file.bytesRead).isLessThan(file.bytes.length / 50);

    file.bytesRead = 0;
    Scan lookUp =
        Scan.ALL
            .select(Schema.parse("s struct<text:string,id:bigint>"))
            .where(Filter.equal("id", 123_456).within("s"));
    assertThat(column(file, lookUp))
        .singleElement()
        .satisfies(value -> assertThat(((List<?>) value).get(1)).isEqualTo(123_456L));
    assertThat(file.bytesRead).isLessThan(file.bytes.length / 20);
  }

  @Test
  void aPathSelectsAFieldAsAColumnUnlessAColumnHasThatName() throws IOException {
    MemoryFile file =
        MemoryFile.write(
            Schema.parse("s struct<a:int,b:struct<c:array<int>>>, `s.a` int"),
            List.of(list(list(1, list(list(5))), 2), list(null, 3)),
            Map.of());

    assertThat(file.rows(Scan.ALL.select("s.a", "s.b.c", "s.b")))
        .containsExactly(list(2, list(5), list(list(5))), list(3, null, null));
  }

  @Test
  void aFieldCanHaveABloomFilter() throws IOException {
    Schema schema = Schema.parse("s struct<id:int>");
    List<List<Object>> rows = IntStream.range(0, 1000).mapToObj(i -> list(list(2 * i))).toList();
    try (PixelsReader reader =
        PixelsReader.open(
            MemoryFile.write(schema, rows, Map.of("pixels.bloom.filter.columns", "s.id")))) {
      BatchReader batches = reader.batches(Scan.ALL.where(Filter.equal("id", 501).within("s")));
      assertThat(batches.next(batches.newBatch())).isFalse();
      assertThat(batches.metrics().rowGroupsSkipped()).isEqualTo(1);
    }
  }

  @Test
  void fieldsMatchByNameAndWidenAndCanBeAdded() throws IOException {
    MemoryFile file =
        write(
            "a array<struct<ZipCode:int,price:decimal(4,1)>>",
            list(list(150, new BigDecimal("7.5")), null));
    Schema wanted =
        Schema.parse(
            "a array<struct<added:map<int,int>,price:decimal(22,3),zipcode:bigint,more:struct<x:int>>>");

    assertThat(column(file, Scan.ALL.as(wanted)))
        .containsExactly(list(list(null, new BigDecimal("7.500"), 150L, null), null));
    assertThatThrownBy(
            () -> file.rows(Scan.ALL.as(Schema.parse("a array<struct<zipcode:string>>"))))
        .isInstanceOf(SchemaMismatchException.class)
        .hasMessageContainingAll("memory.pxl", "a.element.zipcode", "int", "string");
    assertThatThrownBy(() -> file.rows(Scan.ALL.as(Schema.parse("a map<int,int>"))))
        .isInstanceOf(SchemaMismatchException.class)
        .hasMessageContaining("cannot be read as map<int,int>");
  }

  @Test
  void aFieldThatMayHaveBeenRenamedIsTheUsersToSettle() throws IOException {
    MemoryFile file = write("s struct<id:int,city:string>", list(1, "Oslo"));
    Function<String, Scan> withRenames =
        renames ->
            Scan.ALL.as(
                ReadSchema.ofTable(
                    Schema.parse("s struct<id:int,town:string>"),
                    "db.t",
                    key -> key.equals("pixels.column.renames") ? renames : null));

    assertThatThrownBy(() -> file.rows(withRenames.apply(null)))
        .hasMessageContainingAll("pixels.column.renames", "'s.city:s.town'");
    assertThat(column(file, withRenames.apply("s.city:s.town"))).containsExactly(list(1, "Oslo"));
    assertThat(column(file, withRenames.apply("none"))).containsExactly(list(1, null));
  }

  @Test
  void mergingUnitesFieldsAndWidensElements() throws IOException {
    SchemaMerger merger = new SchemaMerger(false);
    merger.add("one", Schema.parse("s struct<a:int,m:map<int,float>>"));
    merger.add("two", Schema.parse("S struct<M:map<bigint,double>,b:array<date>>"));

    assertThat(merger.schema()).hasToString("s struct<a:int,m:map<bigint,double>,b:array<date>>");
    assertThatThrownBy(() -> merger.add("three", Schema.parse("s struct<b:array<int>>")))
        .hasMessageContainingAll("three", "s.b.element");
  }

  @Test
  void nestingHasALimit() throws IOException {
    int limit = Limits.MAX_DEPTH;
    Schema deepest = Schema.parse("a " + "array<".repeat(limit) + "int" + ">".repeat(limit));
    Object value =
        Stream.<Object>iterate(7, NestedTypesTest::list).skip(limit).findFirst().orElseThrow();

    assertThat(column(write(deepest.toString(), value), Scan.ALL)).containsExactly(value);
    assertThatThrownBy(() ->
            PixelsWriter.checkWritable(Schema.of(Column.of("a", Type.array(deepest.type(0))))))
        .hasMessage("Column 'a' is nested more than 64 levels deep");
    assertThatThrownBy(() -> Schema.parse("a " + "array<".repeat(100_000)))
        .hasMessageContaining("64 levels");
  }

  @Test
  void longArraysGetSmallBatchesAndRowGroups() throws IOException {
    List<Integer> zeros = Collections.nCopies(100_000, 0);
    try (PixelsReader reader =
        PixelsReader.open(write("a array<int>", Collections.nCopies(100, zeros).toArray()))) {
      BatchReader batches = reader.batches(Scan.ALL);
      Batch batch = batches.newBatch();
      assertThat(batches.next(batch)).isTrue();
      assertThat(batch.size()).isEqualTo(1);
      assertThat(batch.row(0)).containsExactly(zeros);
      assertThat(reader.metadata().rowGroups()).hasSize(2);
    }
  }

  @Test
  void badValuesAreRefusedByTheirPath() {
    assertThatThrownBy(() -> write("m map<int,int>", Collections.singletonMap(null, 1)))
        .hasMessage("Column 'm' has a map with a NULL key");
    assertThatThrownBy(() -> write("s struct<a:array<tinyint>>", list(list(300))))
        .hasMessageContainingAll("s.a.element", "300");
    assertThatThrownBy(() -> write("s struct<a:int>", list(1, 2)))
        .hasMessageContaining("'s' of type struct<a:int> cannot take");
    assertThatThrownBy(() -> write("s struct<a:int,a:int>"))
        .hasMessage("Two columns are named 's.a'");
    assertThatThrownBy(() -> write("a array<int>", Collections.nCopies(1 << 26, 1)))
        .hasMessageContaining("more than 16777216 elements in one row");
    assertThatThrownBy(() -> write("a array<int>").rows(Scan.ALL.where(Filter.equal("a", 1))))
        .hasMessageContaining("'a' of type array<int>");
  }
}

package io.pixelsdb.pixels.spark.write;

import io.pixelsdb.pixels.format.internal.table.UnfinishedTables;
import io.pixelsdb.pixels.format.internal.work.Resources;
import io.pixelsdb.pixels.spark.catalog.DroppedTable;
import io.pixelsdb.pixels.spark.catalog.Metastores;
import io.pixelsdb.pixels.spark.catalog.PixelsTables;
import io.pixelsdb.pixels.spark.interop.CaseClasses;
import io.pixelsdb.pixels.spark.interop.Scalas;
import io.pixelsdb.pixels.spark.interop.Sessions;
import io.pixelsdb.pixels.spark.scan.SourceOptions;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.analysis.TableAlreadyExistsException;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.SessionCatalog;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.util.CharVarcharUtils;
import org.apache.spark.sql.execution.command.DataWritingCommand;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Runs CREATE TABLE AS SELECT and {@code saveAsTable}. A failure leaves things as they were. */
public final class TableCreation {
  private TableCreation() {}

  /** Returns the definition with the query's columns, after refusing what could not be written. */
  public static CatalogTable define(
      SparkSession session, CatalogTable definition, LogicalPlan query, List<String> columnNames) {
    List<Attribute> output = Scalas.toList(query.output());
    StructType schema =
        new StructType(
            IntStream.range(0, output.size())
                .mapToObj(i ->
                    new StructField(
                        columnNames.get(i),
                        output.get(i).dataType(),
                        true,
                        output.get(i).metadata()))
                .toArray(StructField[]::new));
    CatalogTable table =
        CaseClasses.copy(
            definition,
            Map.of("schema", CharVarcharUtils.getRawSchema(schema, session.sessionState().conf())));
    PixelsTables.checkDefinition(table);
    PixelsTables.checkWritable(table);
    return table;
  }

  public static void run(SparkSession session, CatalogTable table, LogicalPlan query, SaveMode mode)
      throws IOException {
    SessionCatalog catalog = Sessions.catalog(session);
    TableIdentifier name = table.identifier();
    if (!catalog.tableExists(name)) {
      create(session, table, query, mode);
    } else if (mode == SaveMode.Append) {
      CatalogTable existing = Sessions.table(session, name);
      PixelsTables.checkWritable(existing);
      new TableWrite(session, existing).write(Rows.forTable(session, existing, query), mode);
    } else if (mode == SaveMode.Overwrite) {
      replace(session, table, query);
    } else if (mode == SaveMode.ErrorIfExists) {
      throw Scalas.raise(new TableAlreadyExistsException(name.unquotedString()));
    } else {
      UnfinishedTables.check(
          name.unquotedString(), Scalas.toMap(Sessions.table(session, name).properties())::get);
    }
  }

  /** The table is made only when its rows are complete, and is marked until they have committed. */
  private static void create(
      SparkSession session, CatalogTable table, LogicalPlan query, SaveMode mode)
      throws IOException {
    SessionCatalog catalog = Sessions.catalog(session);
    Configuration conf = session.sessionState().newHadoopConf();
    if (table.storage().locationUri().isEmpty()) {
      catalog.validateTableLocation(table);
    } else if (!Staging.isAllThatFills(new Path(table.location()), conf)) {
      DataWritingCommand.assertEmptyRootPath(table.location(), mode, conf);
    }
    CatalogTable created;
    try (Staging staging = staging(session, table)) {
      staging.write(Rows.forTable(session, table, query));
      catalog.createTable(
          unfinished(table), /* ignoreIfExists= */ false, /* validateLocation= */ true);
      created =
          Resources.closeOnFailure(
              () ->
                  catalog.dropTable(
                      table.identifier(), /* ignoreIfNotExists= */ true, /* purge= */ false),
              () -> {
                CatalogTable stored = Sessions.table(session, table.identifier());
                TableWrite write = new TableWrite(session, stored);
                if (mode == SaveMode.Overwrite && !overwritesDynamically(session, table)) {
                  write.replaceAll(staging);
                } else {
                  write.publish(
                      staging, Map.of(), mode == SaveMode.Append ? mode : SaveMode.Overwrite);
                }
                return stored;
              });
    }
    finish(session, created);
  }

  /** The old table's files stay until the new rows have committed, so a failure can restore it. */
  private static void replace(SparkSession session, CatalogTable table, LogicalPlan query)
      throws IOException {
    SessionCatalog catalog = Sessions.catalog(session);
    if (table.storage().locationUri().isEmpty()
        && !isSamePlace(
            catalog.defaultTablePath(table.identifier()),
            Sessions.table(session, table.identifier()).location())) {
      // What lies there is not the old table's.
      catalog.validateTableLocation(table);
    }
    DroppedTable old;
    CatalogTable created;
    try (Staging staging = staging(session, table)) {
      staging.write(Rows.forTable(session, table, query));
      old = DroppedTable.drop(session, Sessions.table(session, table.identifier()));
      created =
          Resources.closeOnFailure(
              old::restore,
              () -> {
                catalog.createTable(
                    unfinished(table), /* ignoreIfExists= */ false, /* validateLocation= */ false);
                CatalogTable stored = Sessions.table(session, table.identifier());
                new TableWrite(session, stored).replaceAll(staging);
                return stored;
              });
    }
    finish(session, created);
    old.deleteFilesApartFrom(new Path(created.location()));
  }

  private static CatalogTable unfinished(CatalogTable table) {
    Map<String, String> properties = Scalas.toMap(table.properties());
    properties.put(UnfinishedTables.PROPERTY, "true");
    return CaseClasses.copy(table, Map.of("properties", Scalas.toScala(properties)));
  }

  private static void finish(SparkSession session, CatalogTable table) {
    Metastores.changeProperties(
        session,
        table,
        stored -> {
          Map<String, String> properties = Scalas.toMap(stored);
          properties.remove(UnfinishedTables.PROPERTY);
          return Scalas.toScala(properties);
        });
    new TableWrite(session, table).refresh();
  }

  private static boolean overwritesDynamically(SparkSession session, CatalogTable table) {
    String option =
        new SourceOptions(session, Scalas.toMap(table.storage().properties()))
            .get("partitionOverwriteMode");
    return "dynamic"
        .equalsIgnoreCase(
            option != null
                ? option
                : session.conf().get("spark.sql.sources.partitionOverwriteMode"));
  }

  /** Without the port, which one of two spellings may leave out. */
  private static boolean isSamePlace(URI left, URI right) {
    return Objects.equals(left.getHost(), right.getHost())
        && new Path(left.getPath()).equals(new Path(right.getPath()));
  }

  /** In the location that the table names, or else in its database's. */
  private static Staging staging(SparkSession session, CatalogTable table) throws IOException {
    return new Staging(
        session,
        table.storage().locationUri().isDefined()
            ? new Path(table.location())
            : new Path(Sessions.catalog(session).defaultTablePath(table.identifier())).getParent(),
        session.sessionState().newHadoopConf());
  }
}

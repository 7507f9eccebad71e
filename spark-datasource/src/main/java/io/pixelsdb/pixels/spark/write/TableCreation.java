package io.pixelsdb.pixels.spark.write;

import io.pixelsdb.pixels.format.io.Resources;
import io.pixelsdb.pixels.spark.catalog.DroppedTable;
import io.pixelsdb.pixels.spark.catalog.PixelsTables;
import io.pixelsdb.pixels.spark.interop.CaseClasses;
import io.pixelsdb.pixels.spark.interop.Scalas;
import io.pixelsdb.pixels.spark.interop.Sessions;
import java.io.IOException;
import java.util.List;
import java.util.Map;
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
                .mapToObj(
                    i ->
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
    }
  }

  /** The table is made only when its rows are complete, so a killed job leaves no empty one. */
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
    try (Staging staging = staging(session, table)) {
      staging.write(Rows.forTable(session, table, query));
      catalog.createTable(table, /* ignoreIfExists= */ false, /* validateLocation= */ true);
      Resources.closeOnFailure(
              () ->
                  catalog.dropTable(
                      table.identifier(), /* ignoreIfNotExists= */ true, /* purge= */ false),
              () -> {
                TableWrite write =
                    new TableWrite(session, Sessions.table(session, table.identifier()));
                write.publish(
                    staging, Map.of(), mode == SaveMode.Append ? mode : SaveMode.Overwrite);
                return write;
              })
          .refresh();
    }
  }

  /** The old table's files stay until the new rows have committed, so a failure can restore it. */
  private static void replace(SparkSession session, CatalogTable table, LogicalPlan query)
      throws IOException {
    DroppedTable old;
    CatalogTable created;
    try (Staging staging = staging(session, table)) {
      staging.write(Rows.forTable(session, table, query));
      old = DroppedTable.drop(session, Sessions.table(session, table.identifier()));
      created =
          Resources.closeOnFailure(
              old::restore,
              () -> {
                Sessions.catalog(session)
                    .createTable(table, /* ignoreIfExists= */ false, /* validateLocation= */ false);
                CatalogTable stored = Sessions.table(session, table.identifier());
                new TableWrite(session, stored).replaceAll(staging);
                return stored;
              });
    }
    new TableWrite(session, created).refresh();
    old.deleteFilesApartFrom(new Path(created.location()));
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

package io.pixelsdb.pixels.spark.write;

import io.pixelsdb.pixels.format.io.Resources;
import io.pixelsdb.pixels.spark.catalog.PixelsTables;
import io.pixelsdb.pixels.spark.interop.CaseClasses;
import io.pixelsdb.pixels.spark.interop.Scalas;
import io.pixelsdb.pixels.spark.interop.Sessions;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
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

  private static void create(
      SparkSession session, CatalogTable table, LogicalPlan query, SaveMode mode)
      throws IOException {
    SessionCatalog catalog = Sessions.catalog(session);
    Scalas.toOptional(table.storage().locationUri())
        .ifPresent(
            location ->
                DataWritingCommand.assertEmptyRootPath(
                    location, mode, session.sessionState().newHadoopConf()));
    catalog.createTable(table, /* ignoreIfExists= */ false, /* validateLocation= */ true);
    Resources.closeOnFailure(
        () ->
            catalog.dropTable(
                table.identifier(), /* ignoreIfNotExists= */ true, /* purge= */ false),
        () -> {
          CatalogTable created = Sessions.table(session, table.identifier());
          new TableWrite(session, created)
              .write(
                  Rows.forTable(session, created, query),
                  mode == SaveMode.Append ? mode : SaveMode.Overwrite);
          return created;
        });
  }

  /**
   * The old table is dropped only when the new rows are complete. They wait beside its directory.
   */
  private static void replace(SparkSession session, CatalogTable table, LogicalPlan query)
      throws IOException {
    SessionCatalog catalog = Sessions.catalog(session);
    Path oldLocation = new Path(Sessions.table(session, table.identifier()).location());
    try (Staging staging =
        new Staging(
            session,
            Objects.requireNonNullElse(oldLocation.getParent(), oldLocation),
            session.sessionState().newHadoopConf())) {
      staging.write(Rows.forTable(session, table, query));
      catalog.dropTable(table.identifier(), /* ignoreIfNotExists= */ true, /* purge= */ false);
      catalog.createTable(table, /* ignoreIfExists= */ false, /* validateLocation= */ false);
      new TableWrite(session, Sessions.table(session, table.identifier()))
          .publish(staging, Map.of(), SaveMode.Overwrite);
    }
  }
}

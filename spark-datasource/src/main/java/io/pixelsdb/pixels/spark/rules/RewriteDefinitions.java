package io.pixelsdb.pixels.spark.rules;

import io.pixelsdb.pixels.spark.catalog.PixelsTables;
import io.pixelsdb.pixels.spark.files.PathTable;
import io.pixelsdb.pixels.spark.interop.CaseClasses;
import io.pixelsdb.pixels.spark.interop.Scalas;
import io.pixelsdb.pixels.spark.interop.Sessions;
import io.pixelsdb.pixels.spark.values.SparkTypes;
import java.net.URI;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.command.CreateTableLikeCommand;
import org.apache.spark.sql.execution.command.DDLUtils;
import org.apache.spark.sql.execution.command.ShowCreateTableAsSerdeCommand;
import org.apache.spark.sql.execution.command.ShowCreateTableCommand;
import org.apache.spark.sql.execution.datasources.CreateTable;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import scala.Option;

/** Makes every definition of a Pixels table that of a Hive table, which both engines can use. */
public final class RewriteDefinitions extends Rule<LogicalPlan> {
  private final SparkSession session;

  public RewriteDefinitions(SparkSession session) {
    this.session = session;
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    return Sessions.hasMetastore(session)
        ? plan.resolveOperatorsUp(Scalas.rule(this::rewrite))
        : plan;
  }

  private LogicalPlan rewrite(LogicalPlan node) {
    if (node instanceof CreateTable create) {
      return rewriteCreate(create);
    } else if (node instanceof CreateTableLikeCommand like
        && PixelsTables.isPixelsProvider(like.provider())) {
      CatalogTable source =
          Sessions.catalog(session).getTempViewOrPermanentTableMetadata(like.sourceTable());
      PixelsTables.checkDefinition(source);
      return CaseClasses.copy(
          like,
          Map.of(
              "provider",
              Option.apply(DDLUtils.HIVE_PROVIDER()),
              "fileFormat",
              PixelsTables.asPixels(like.fileFormat())));
    } else if (node instanceof ShowCreateTableCommand show
        && PixelsTables.isPixels(session, show.table())) {
      // Spark's other form can spell only the SerDes that it knows.
      return new ShowCreateTableAsSerdeCommand(show.table(), show.output());
    }
    return node;
  }

  private LogicalPlan rewriteCreate(CreateTable create) {
    CatalogTable table = create.tableDesc();
    if (PixelsTables.isPixelsProvider(table.provider())) {
      if (create.mode() == SaveMode.Append
          && Sessions.catalog(session).tableExists(table.identifier())
          && !PixelsTables.isPixels(session, table.identifier())) {
        throw new IllegalArgumentException(
            "Cannot append Pixels files to "
                + table.identifier().unquotedString()
                + ", which is stored in another format");
      }
      table =
          CaseClasses.copy(
              table,
              Map.of(
                  "provider",
                  Option.apply(DDLUtils.HIVE_PROVIDER()),
                  "storage",
                  PixelsTables.asPixels(table.storage())));
    }
    if (PixelsTables.isPixels(table) && create.query().isEmpty()) {
      table = table.schema().isEmpty() ? withColumnsOfItsFiles(table) : table;
      PixelsTables.checkDefinition(table);
    }
    return table.equals(create.tableDesc())
        ? create
        : CaseClasses.copy(create, Map.of("tableDesc", table));
  }

  private CatalogTable withColumnsOfItsFiles(CatalogTable table) {
    URI location =
        Scalas.toOptional(table.storage().locationUri())
            .orElseThrow(() ->
                new IllegalArgumentException(
                    "Table "
                        + table.identifier().unquotedString()
                        + " needs columns, or a LOCATION with Pixels files"));
    CaseInsensitiveStringMap options =
        new CaseInsensitiveStringMap(Scalas.toMap(table.storage().properties()));
    PathTable files =
        new PathTable(
            location.toString(),
            session,
            options,
            List.of(new Path(location).toString()),
            Option.empty());
    // Wall-clock values are what Hive's TIMESTAMP holds, and a metastore has no other name for
    // them.
    StructType schema = (StructType) SparkTypes.withoutWallClock(files.schema());
    return CaseClasses.copy(
        table,
        Map.of(
            "schema",
            schema,
            "partitionColumnNames",
            Scalas.toSeq(List.of(files.fileIndex().partitionSchema().fieldNames()))));
  }
}

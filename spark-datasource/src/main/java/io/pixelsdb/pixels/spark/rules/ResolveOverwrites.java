package io.pixelsdb.pixels.spark.rules;

import io.pixelsdb.pixels.spark.interop.CaseClasses;
import io.pixelsdb.pixels.spark.interop.Scalas;
import io.pixelsdb.pixels.spark.interop.Sessions;
import io.pixelsdb.pixels.spark.interop.TableNames;
import io.pixelsdb.pixels.spark.scan.SourceOptions;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.analysis.ResolvedIdentifier;
import org.apache.spark.sql.catalyst.catalog.CatalogStorageFormat;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTableType;
import org.apache.spark.sql.catalyst.catalog.HiveTableRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.ReplaceTableAsSelect;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.connector.catalog.CatalogV2Implicits;
import org.apache.spark.sql.execution.datasources.CreateTable;
import org.apache.spark.sql.execution.datasources.DataSource;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.types.StructType;
import scala.Option;
import scala.Product;

/**
 * Turns an overwrite that came through the {@link OverwriteCatalog} into the plan that Spark 4
 * makes.
 */
public final class ResolveOverwrites extends Rule<LogicalPlan> {
  private final SparkSession session;

  public ResolveOverwrites(SparkSession session) {
    this.session = session;
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    if (!(plan instanceof ReplaceTableAsSelect replace
        && replace.name() instanceof ResolvedIdentifier target
        && target.catalog() instanceof OverwriteCatalog)) {
      return plan;
    }
    TableIdentifier name =
        Sessions.catalog(session).qualifyIdentifier(TableNames.of(target.identifier()));
    if (replace.query().exists(node -> reads(node, name))) {
      throw Scalas.raise(
          new AnalysisException(
              "UNSUPPORTED_OVERWRITE.TABLE", Scalas.toScala(Map.of("table", name.quotedString()))));
    }
    CatalogStorageFormat storage = DataSource.buildStorageFormatFromOptions(replace.writeOptions());
    // The partition columns and the buckets, in a tuple whose length depends on the release.
    Product layout =
        new CatalogV2Implicits.TransformHelper(replace.partitioning()).convertTransforms();
    CatalogTable table =
        CaseClasses.create(
            CatalogTable.class,
            Map.of(
                "identifier",
                name,
                "tableType",
                storage.locationUri().isDefined()
                    ? CatalogTableType.EXTERNAL()
                    : CatalogTableType.MANAGED(),
                "storage",
                storage,
                "schema",
                new StructType(),
                "provider",
                Option.apply(SourceOptions.FORMAT_NAME),
                "partitionColumnNames",
                layout.productElement(0),
                "bucketSpec",
                layout.productElement(1)));
    return new CreateTable(table, SaveMode.Overwrite, Option.apply(replace.query()));
  }

  private static boolean reads(LogicalPlan node, TableIdentifier name) {
    Optional<CatalogTable> table = Optional.empty();
    if (node instanceof LogicalRelation files) {
      table = Scalas.toOptional(files.catalogTable());
    } else if (node instanceof HiveTableRelation hive) {
      table = Optional.of(hive.tableMeta());
    }
    return table.filter(found -> found.identifier().equals(name)).isPresent();
  }
}

package io.pixelsdb.pixels.spark.write;

import io.pixelsdb.pixels.spark.catalog.PixelsTables;
import io.pixelsdb.pixels.spark.interop.Scalas;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.datasources.InsertIntoHadoopFsRelationCommand;

/** What to write: a query, the names of its columns, and how they are partitioned. */
record Rows(
    LogicalPlan query,
    List<String> columnNames,
    List<Attribute> partitionColumns,
    Map<String, String> staticPartitions,
    Map<String, String> options) {
  static Rows of(InsertIntoHadoopFsRelationCommand insert) {
    return new Rows(
        insert.query(),
        Scalas.toList(insert.outputColumnNames()),
        Scalas.toList(insert.partitionColumns()),
        Scalas.toMap(insert.staticPartitions()),
        Scalas.toMap(insert.options()));
  }

  /** The query has the table's columns, with the partition columns last. */
  static Rows forTable(SparkSession session, CatalogTable table, LogicalPlan query) {
    List<Attribute> output = Scalas.toList(query.output());
    return new Rows(
        query,
        List.of(table.schema().fieldNames()),
        output.subList(table.dataSchema().size(), output.size()),
        Map.of(),
        PixelsTables.options(session, table));
  }
}

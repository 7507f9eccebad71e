package io.pixelsdb.pixels.spark.rules;

import io.pixelsdb.pixels.format.settings.Settings;
import io.pixelsdb.pixels.spark.catalog.PixelsTables;
import io.pixelsdb.pixels.spark.interop.Scalas;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.command.AlterTableAddColumnsCommand;
import org.apache.spark.sql.execution.command.AlterTableSerDePropertiesCommand;
import org.apache.spark.sql.execution.command.AlterTableSetPropertiesCommand;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import scala.runtime.AbstractFunction1;
import scala.runtime.BoxedUnit;

/** Refuses an ALTER TABLE that gives a Pixels table what CREATE TABLE would have refused. */
public final class CheckAlterations extends AbstractFunction1<LogicalPlan, BoxedUnit> {
  private final SparkSession session;

  public CheckAlterations(SparkSession session) {
    this.session = session;
  }

  @Override
  public BoxedUnit apply(LogicalPlan plan) {
    if (plan instanceof AlterTableAddColumnsCommand add
        && PixelsTables.isPixels(session, add.table())) {
      List<StructField> columns = Scalas.toList(add.colsToAdd());
      PixelsTables.checkDataColumns(DataTypes.createStructType(columns));
    } else if (plan instanceof AlterTableSetPropertiesCommand set
        && PixelsTables.isPixels(session, set.tableName())) {
      Settings.validate(Scalas.toMap(set.properties())::get);
    } else if (plan instanceof AlterTableSerDePropertiesCommand set
        && set.serdeProperties().isDefined()
        && PixelsTables.isPixels(session, set.tableName())) {
      Settings.validate(Scalas.toMap(set.serdeProperties().get())::get);
    }
    return BoxedUnit.UNIT;
  }
}

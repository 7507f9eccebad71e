package io.pixelsdb.pixels.spark.rules;

import io.pixelsdb.pixels.hive.PixelsStorageFormat;
import io.pixelsdb.pixels.spark.interop.CaseClasses;
import io.pixelsdb.pixels.spark.interop.Scalas;
import io.pixelsdb.pixels.spark.scan.SourceOptions;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.plans.logical.FormatClasses;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.SerdeInfo;
import org.apache.spark.sql.catalyst.plans.logical.UnresolvedTableSpec;
import org.apache.spark.sql.catalyst.plans.logical.V2CreateTablePlan;
import scala.Option;

/**
 * Teaches the parser {@code STORED AS PIXELS}. Spark refuses an unknown name before any rule runs.
 */
public final class StoredAsPixels {
  /**
   * For LIKE it does so while parsing. No string can come before the clause in such a statement.
   */
  private static final Pattern LIKE =
      Pattern.compile(
          "(?is)^(\\s*CREATE\\s+TABLE\\s[^'\"(]*?\\sLIKE\\s+\\S+\\s+)STORED\\s+AS\\s+PIXELS\\b");

  private StoredAsPixels() {}

  public static String beforeParsing(String statement) {
    return LIKE.matcher(statement).replaceFirst("$1USING pixels");
  }

  public static LogicalPlan afterParsing(LogicalPlan plan) {
    return plan.transformDown(Scalas.rule(StoredAsPixels::rewrite));
  }

  private static LogicalPlan rewrite(LogicalPlan plan) {
    if (plan instanceof V2CreateTablePlan) {
      for (int i = 0; i < plan.productArity(); i++) {
        if (plan.productElement(i) instanceof UnresolvedTableSpec spec
            && spec.serde()
                .exists(serde ->
                    serde.storedAs().exists(SourceOptions.FORMAT_NAME::equalsIgnoreCase))) {
          FormatClasses formats =
              new FormatClasses(
                  PixelsStorageFormat.INPUT_FORMAT, PixelsStorageFormat.OUTPUT_FORMAT);
          SerdeInfo serde =
              new SerdeInfo(
                  Option.empty(),
                  Option.apply(formats),
                  Option.apply(PixelsStorageFormat.SERDE),
                  spec.serde().get().serdeProperties());
          return CaseClasses.copy(
              plan,
              Map.of("tableSpec", CaseClasses.copy(spec, Map.of("serde", Option.apply(serde)))));
        }
      }
    }
    return plan;
  }
}

package io.pixelsdb.pixels.spark;

import io.pixelsdb.pixels.spark.files.ResolvePaths;
import io.pixelsdb.pixels.spark.rules.CheckAlterations;
import io.pixelsdb.pixels.spark.rules.KeepJoinFilters;
import io.pixelsdb.pixels.spark.rules.PlanScans;
import io.pixelsdb.pixels.spark.rules.ResolveOverwrites;
import io.pixelsdb.pixels.spark.rules.ResolveRelations;
import io.pixelsdb.pixels.spark.rules.RewriteDefinitions;
import io.pixelsdb.pixels.spark.rules.RewritePartitionCommands;
import io.pixelsdb.pixels.spark.rules.RewriteWrites;
import io.pixelsdb.pixels.spark.rules.SpreadJoinFilters;
import io.pixelsdb.pixels.spark.stream.CheckTriggers;
import io.pixelsdb.pixels.spark.stream.ResolveStreams;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.SparkSessionExtensionsProvider;
import scala.runtime.AbstractFunction1;
import scala.runtime.BoxedUnit;

/**
 * Makes Pixels tables of the metastore first-class in Spark. Analysis sees V1 file relations, which
 * views, DDL and the cache understand; only the optimizer turns them into V2 scans. Every rule is
 * idempotent, so loading the extension twice is harmless.
 */
public final class PixelsExtension extends AbstractFunction1<SparkSessionExtensions, BoxedUnit>
    implements SparkSessionExtensionsProvider {
  @Override
  public BoxedUnit apply(SparkSessionExtensions extensions) {
    extensions.injectParser(PixelsParser::wrap);
    CheckTriggers.injectInto(extensions);
    extensions.injectResolutionRule(ResolveOverwrites::new);
    extensions.injectResolutionRule(ResolveRelations::new);
    extensions.injectResolutionRule(RewriteDefinitions::new);
    extensions.injectResolutionRule(ResolvePaths::new);
    extensions.injectResolutionRule(ResolveStreams::new);
    extensions.injectPostHocResolutionRule(RewriteWrites::new);
    extensions.injectPostHocResolutionRule(RewritePartitionCommands::new);
    extensions.injectCheckRule(CheckAlterations::new);
    extensions.injectPreCBORule(SpreadJoinFilters::new);
    extensions.injectPreCBORule(session -> new KeepJoinFilters());
    extensions.injectPreCBORule(PlanScans::new);
    return BoxedUnit.UNIT;
  }
}

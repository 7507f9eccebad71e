package io.pixelsdb.pixels.spark.compact;

import io.pixelsdb.pixels.spark.catalog.PixelsTables;
import io.pixelsdb.pixels.spark.interop.Scalas;
import io.pixelsdb.pixels.spark.interop.TableNames;
import io.pixelsdb.pixels.spark.scan.SourceOptions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.parser.ParseException;
import org.apache.spark.sql.catalyst.parser.ParserInterface;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.command.ExternalCommandExecutor;

/**
 * Teaches the parser {@code OPTIMIZE table [WHERE partitions] [ORDER BY columns] [DRY RUN]}. For a
 * table of another format it passes the statement on, since Delta has one of this name.
 */
public final class OptimizeParser {
  private static final Pattern STATEMENT =
      Pattern.compile(
          "(?is)(?:\\s|--[^\\n]*+\\n)*+OPTIMIZE\\s+(?<table>(?:`[^`]*+`|[\\w.])++)(?<clauses>.*?)(?<dry>\\s+DRY\\s+RUN)?[\\s;]*");

  private OptimizeParser() {}

  /** Empty for any other statement. */
  public static Optional<LogicalPlan> parse(
      SparkSession session, ParserInterface parser, String text) throws ParseException {
    Matcher statement = STATEMENT.matcher(text);
    if (!statement.matches()) {
      return Optional.empty();
    }
    List<String> name = Scalas.toList(parser.parseMultipartIdentifier(statement.group("table")));
    boolean isPath =
        name.size() == 2
            && name.get(0).equalsIgnoreCase(SourceOptions.FORMAT_NAME)
            && name.get(1).contains("/");
    if (!isPath
        && TableNames.inMetastore(session, name)
            .filter(table -> PixelsTables.isPixels(session, table))
            .isEmpty()) {
      return Optional.empty();
    }
    // The clauses are those of a query, so Spark parses and resolves them.
    String query = "SELECT * FROM " + statement.group("table") + statement.group("clauses");
    Optimize command =
        new Optimize(session, query, isPath ? name.get(1) : null, statement.group("dry") != null);
    return Optional.of(new ExternalCommandExecutor(command, text, Scalas.toScala(Map.of())));
  }
}

package io.pixelsdb.pixels.spark;

import static java.util.Objects.requireNonNull;

import io.pixelsdb.pixels.spark.compact.OptimizeParser;
import io.pixelsdb.pixels.spark.interop.Scalas;
import io.pixelsdb.pixels.spark.interop.TableNames;
import io.pixelsdb.pixels.spark.rules.OverwriteCatalog;
import io.pixelsdb.pixels.spark.rules.StoredAsPixels;
import io.pixelsdb.pixels.spark.stream.SinkNames;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.ClassUtils;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.parser.ParserInterface;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.jspecify.annotations.Nullable;

/** Wraps a parser by a proxy, which keeps up with new methods and other extensions' interfaces. */
final class PixelsParser implements InvocationHandler {
  private final SparkSession session;
  private final ParserInterface parser;

  private PixelsParser(SparkSession session, ParserInterface parser) {
    this.session = session;
    this.parser = parser;
  }

  static ParserInterface wrap(SparkSession session, ParserInterface parser) {
    Class<?>[] interfaces =
        ClassUtils.getAllInterfaces(parser.getClass()).stream()
            .filter(ParserInterface.class::isAssignableFrom)
            .toArray(Class<?>[]::new);
    return (ParserInterface)
        Proxy.newProxyInstance(
            parser.getClass().getClassLoader(), interfaces, new PixelsParser(session, parser));
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
    if (method.getName().equals(TableNames.PARSE_NAME)) {
      List<String> name = Scalas.toList(parser.parseMultipartIdentifier((String) arguments[0]));
      return Scalas.toSeq(SinkNames.redirect(session, OverwriteCatalog.redirect(session, name)));
    }
    boolean parsesStatement = method.getName().startsWith("parsePlan");
    if (parsesStatement && arguments[0] instanceof String text) {
      Optional<LogicalPlan> optimize = OptimizeParser.parse(session, parser, text);
      if (optimize.isPresent()) {
        return optimize.get();
      }
      arguments[0] = StoredAsPixels.beforeParsing(text);
    }
    try {
      Object result = method.invoke(parser, arguments);
      return parsesStatement && result instanceof LogicalPlan plan
          ? StoredAsPixels.afterParsing(plan)
          : result;
    } catch (InvocationTargetException e) {
      throw requireNonNull(e.getCause());
    }
  }
}

package io.pixelsdb.pixels.spark.interop;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import scala.Product;

/** Copies Spark's case classes by field name, since their constructors change between releases. */
public final class CaseClasses {
  private CaseClasses() {}

  /** Returns a copy in which these fields have new values. */
  @SuppressWarnings("unchecked")
  public static <T extends Product> T copy(T original, Map<String, ?> changes) {
    Method copy =
        Arrays.stream(original.getClass().getMethods())
            .filter(
                method ->
                    method.getName().equals("copy")
                        && method.getParameterCount() == original.productArity())
            .findAny()
            .orElseThrow(() -> unsupported(original, changes, null));
    List<String> fields = Arrays.stream(copy.getParameters()).map(Parameter::getName).toList();
    if (!fields.containsAll(changes.keySet())) {
      throw unsupported(original, changes, null);
    }
    Object[] values =
        IntStream.range(0, fields.size())
            .mapToObj(
                i ->
                    changes.containsKey(fields.get(i))
                        ? changes.get(fields.get(i))
                        : original.productElement(i))
            .toArray();
    try {
      return (T) copy.invoke(original, values);
    } catch (InvocationTargetException e) {
      throw Scalas.raise(requireNonNull(e.getCause()));
    } catch (IllegalAccessException e) {
      throw unsupported(original, changes, e);
    }
  }

  private static LinkageError unsupported(
      Product original, Map<String, ?> changes, @Nullable Throwable cause) {
    return new LinkageError(
        "Pixels does not support this version of Spark: cannot set "
            + changes.keySet()
            + " of "
            + original.getClass().getName(),
        cause);
  }
}

package io.pixelsdb.pixels.spark.interop;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import scala.Product;

/**
 * Makes and copies Spark's case classes by field name, since their constructors change between
 * releases.
 */
public final class CaseClasses {
  private CaseClasses() {}

  /** Returns an instance in which all other fields have their defaults. */
  public static <T extends Product> T create(Class<T> type, Map<String, ?> values) {
    return build(
        type, "apply", null, values, i -> type.getMethod("apply$default$" + (i + 1)).invoke(null));
  }

  /** Returns a copy in which these fields have new values. */
  @SuppressWarnings("unchecked")
  public static <T extends Product> T copy(T original, Map<String, ?> changes) {
    return build(
        (Class<T>) original.getClass(), "copy", original, changes, original::productElement);
  }

  @FunctionalInterface
  private interface Fallback {
    @Nullable Object valueOf(int field) throws ReflectiveOperationException;
  }

  private static <T> T build(
      Class<T> type,
      String factoryName,
      @Nullable T original,
      Map<String, ?> given,
      Fallback fallback) {
    try {
      Parameter[] fields = longest(type, "copy").getParameters();
      List<String> names = Arrays.stream(fields).map(Parameter::getName).toList();
      if (!names.containsAll(given.keySet())) {
        throw unsupported(type, given, null);
      }
      @Nullable Object[] values = new Object[names.size()];
      for (int i = 0; i < values.length; i++) {
        values[i] = given.containsKey(names.get(i)) ? given.get(names.get(i)) : fallback.valueOf(i);
      }
      return type.cast(longest(type, factoryName).invoke(original, values));
    } catch (InvocationTargetException e) {
      throw Scalas.raise(requireNonNull(e.getCause()));
    } catch (ReflectiveOperationException e) {
      throw unsupported(type, given, e);
    }
  }

  /** Of the methods with this name, the one that takes every field. */
  private static Method longest(Class<?> type, String name) throws NoSuchMethodException {
    return Arrays.stream(type.getMethods())
        .filter(method -> method.getName().equals(name))
        .max(Comparator.comparingInt(Method::getParameterCount))
        .orElseThrow(() -> new NoSuchMethodException(name));
  }

  private static LinkageError unsupported(
      Class<?> type, Map<String, ?> changes, @Nullable Throwable cause) {
    return new LinkageError(
        "Pixels does not support this version of Spark: cannot set "
            + changes.keySet()
            + " of "
            + type.getName(),
        cause);
  }
}

package io.pixelsdb.pixels.local.hive;

import static java.util.Objects.requireNonNull;

import java.io.OutputStream;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.processors.CommandProcessor;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.jspecify.annotations.Nullable;

/** Reaches by reflection the parts of Hive whose types differ between 2.3, 3.1 and 4. */
final class HiveVersions {
  private HiveVersions() {}

  /** Drivers have no common type: it is a class in 2.3 and an interface later. */
  static boolean isDriver(CommandProcessor processor) {
    return hasMethod(processor, "getResults");
  }

  /** Runs a command. Hive 4 throws on failure, whereas earlier versions return a code. */
  static void run(CommandProcessor processor, String command) throws Exception {
    Object response;
    try {
      response = processor.run(command);
    } catch (Exception e) {
      // Hive's own exception prints as a list of codes.
      throw new HiveException(e.getMessage(), e.getCause());
    }
    if (hasMethod(response, "getResponseCode") && !get(response, "getResponseCode").equals(0)) {
      throw new HiveException(
          (String) call(response, "getErrorMessage"), (Throwable) call(response, "getException"));
    }
  }

  /** Adds the next rows to the list, and says whether more may follow. */
  static boolean fetch(CommandProcessor driver, List<?> rows) throws ReflectiveOperationException {
    return (Boolean) driver.getClass().getMethod("getResults", List.class).invoke(driver, rows);
  }

  /** Points one of the session's streams, whose class is Hive's own from 4 on, at a target. */
  static void redirect(SessionState state, String stream, OutputStream target)
      throws ReflectiveOperationException {
    Field field = SessionState.class.getField(stream);
    field.set(
        state,
        field
            .getType()
            .getConstructor(OutputStream.class, boolean.class, String.class)
            .newInstance(target, true, "UTF-8"));
  }

  static Object get(Object target, String getter) throws ReflectiveOperationException {
    return requireNonNull(call(target, getter), getter);
  }

  static @Nullable Object call(Object target, String method) throws ReflectiveOperationException {
    return target.getClass().getMethod(method).invoke(target);
  }

  private static boolean hasMethod(Object target, String name) {
    return Arrays.stream(target.getClass().getMethods()).anyMatch(m -> m.getName().equals(name));
  }
}

package io.pixelsdb.pixels.api.child;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.pixelsdb.pixels.local.Engine;
import io.pixelsdb.pixels.local.EngineException;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.DynamicTest;

/**
 * Runs contracts in a {@link Child} JVM, and presents each of their tests as one of this JVM's.
 * {@code -Dpixels.tests=PATTERN} picks tests by class and method name.
 */
public final class ChildTests {
  /** Runs a main class to its end, and returns the exit status. */
  @FunctionalInterface
  public interface Program {
    int run(String mainClass, List<String> arguments) throws IOException, InterruptedException;
  }

  private ChildTests() {}

  /** What a child needs besides its engine: the tests and their libraries. */
  public static List<Path> classPath() {
    return classPath("test-classes|(junit|opentest4j|apiguardian|assertj|byte-buddy)-.*");
  }

  /** The entries of this JVM's class path whose names match. */
  public static List<Path> classPath(String pattern) {
    return Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
        .map(Path::of)
        .filter(entry -> entry.getFileName().toString().matches(pattern))
        .toList();
  }

  /** The engine answers {@link Child#hive}, and may be null if no test asks. */
  public static List<DynamicTest> run(
      String label, Program program, Engine hive, List<Class<?>> contracts) throws Exception {
    List<DynamicTest> tests = new ArrayList<>();
    ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
    List<String> arguments =
        new ArrayList<>(
            List.of("" + server.getLocalPort(), System.getProperty("pixels.tests", ".")));
    contracts.forEach(contract -> arguments.add(contract.getName()));
    FutureTask<Integer> exit =
        new FutureTask<>(() -> {
          // Closing wakes the parent if the child never connects.
          try (server) {
            return program.run(Child.class.getName(), arguments);
          }
        });
    new Thread(exit, label).start();
    try (Socket socket = server.accept()) {
      Channel child = new Channel(socket);
      for (Message message = child.receive();
          !(message instanceof Message.Finished);
          message = child.receive()) {
        if (message instanceof Message.Result result) {
          System.out.printf(
              "%s: %s, %d ms%s%n",
              label, result.test(), result.millis(), result.failure() == null ? "" : ", FAILED");
          tests.add(test(label + ": " + result.test(), result.failure()));
        } else {
          child.send(answer(hive, ((Message.HiveStatement) message).sql()));
        }
      }
    } catch (IOException e) {
      tests.add(
          test(label, "The JVM ended before its tests did, with status " + exit.get() + ": " + e));
    }
    exit.get();
    return tests;
  }

  private static DynamicTest test(String name, String failure) {
    return dynamicTest(
        name,
        () -> {
          if (failure != null) {
            throw new AssertionError(name + ": " + failure);
          }
        });
  }

  private static Message answer(Engine hive, String sql) {
    try {
      return new Message.HiveAnswer(
          hive.query(sql).stream()
              .map(row -> row.stream().map(Objects::toString).collect(joining("|")))
              .toList(),
          null);
    } catch (EngineException e) {
      return new Message.HiveAnswer(List.of(), e.getMessage());
    }
  }
}

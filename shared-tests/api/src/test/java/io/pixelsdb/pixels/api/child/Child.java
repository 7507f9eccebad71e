package io.pixelsdb.pixels.api.child;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs contracts on an engine's class path, and reports each test to the parent JVM. */
public final class Child implements TestExecutionListener {
  private static Channel parent;

  private long startMillis;

  private Child() {}

  /** The arguments are the parent's port, a pattern that picks tests, and classes, in order. */
  public static void main(String[] arguments) throws IOException {
    Pattern wanted = Pattern.compile(arguments[1]);
    PostDiscoveryFilter filter =
        test ->
            FilterResult.includedIf(
                !(test.getSource().orElse(null) instanceof MethodSource method)
                    || wanted.matcher(name(method)).find());
    try (Socket socket =
        new Socket(InetAddress.getLoopbackAddress(), Integer.parseInt(arguments[0]))) {
      parent = new Channel(socket);
      for (String contract : Arrays.copyOfRange(arguments, 2, arguments.length)) {
        LauncherFactory.create()
            .execute(
                LauncherDiscoveryRequestBuilder.request()
                    .selectors(DiscoverySelectors.selectClass(contract))
                    .filters(filter)
                    .configurationParameter("junit.jupiter.execution.timeout.default", "3m")
                    .build(),
                new Child());
      }
      parent.send(new Message.Finished());
    }
  }

  /** Runs a statement in the warehouse's Hive. Each row is its values, joined by "|". */
  public static List<String> hive(String sql) {
    parent.send(new Message.HiveStatement(sql));
    try {
      Message.HiveAnswer answer = (Message.HiveAnswer) parent.receive();
      if (answer.failure() != null) {
        throw new IllegalStateException("Hive failed on " + sql + ": " + answer.failure());
      }
      return answer.rows();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void executionStarted(TestIdentifier test) {
    startMillis = System.currentTimeMillis();
  }

  @Override
  public void executionFinished(TestIdentifier test, TestExecutionResult result) {
    if (test.isTest() || result.getThrowable().isPresent()) {
      String name =
          test.getSource().orElse(null) instanceof MethodSource method
              ? name(method)
                  + (method.getMethodParameterTypes().isEmpty() ? "" : " " + test.getDisplayName())
              : test.getDisplayName();
      parent.send(
          new Message.Result(
              name,
              result.getThrowable().map(Child::trace).orElse(null),
              System.currentTimeMillis() - startMillis));
    }
  }

  private static String name(MethodSource method) {
    return method.getJavaClass().getSimpleName() + "." + method.getMethodName();
  }

  private static String trace(Throwable failure) {
    StringWriter text = new StringWriter();
    failure.printStackTrace(new PrintWriter(text));
    return text.toString();
  }
}

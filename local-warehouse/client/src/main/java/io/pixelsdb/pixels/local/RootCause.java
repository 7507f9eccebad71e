package io.pixelsdb.pixels.local;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reduces a failure to the few lines that explain it. It works on text, because Tez pastes the
 * stack traces of its tasks into a message, and MapReduce only logs them.
 */
final class RootCause {
  private static final int MAX_MESSAGES = 3;
  private static final int MAX_LINES_PER_MESSAGE = 6;
  private static final int MAX_LINE_LENGTH = 1000;

  private static final String CAUSED_BY = "Caused by: ";
  private static final Pattern STACK_FRAME =
      Pattern.compile("\t+(at |\\.\\.\\. \\d+ |Suppressed: )");
  private static final Pattern CLASS_PREFIX =
      Pattern.compile("(?:[a-z]\\w*\\.)+([\\w$]*(?:Exception|Error))(?:: ?|$)");
  private static final Pattern SPARK_PLAN = Pattern.compile("'[A-Z]\\w+ ");
  private static final Pattern LOGGED_JOB_FAILURE =
      Pattern.compile("LocalJobRunner: job_local\\w+\\R");

  /** Messages that say only that something further down failed. */
  private static final Pattern WRAPPER =
      Pattern.compile(
          "Hive Runtime Error|Vertex (failed|killed|re-running)|Job aborted|Error while running"
              + "|Error in configuring object|(Map|Reduce) operator initialization failed"
              + "|Exception thrown in awaitResult|^\\[TASK_WRITE_FAILED]|^null$|^NoViableAlt|^MismatchedToken");

  /** Classes whose name adds nothing to their message. */
  private static final Pattern PLAIN_CLASS =
      Pattern.compile(
          "(|Runtime|IO|Hive|HiveSQL|SQL|Semantic|Parse|Analysis|ExtendedAnalysis|CommandProcessor"
              + "|InvocationTarget|Execution|IllegalArgument|SerDe|Spark\\w*)Exception");

  private RootCause() {}

  /** Explains a failure, given its stack trace and what the engine logged during the statement. */
  static String describe(String trace, String log) {
    Matcher job = LOGGED_JOB_FAILURE.matcher(log);
    List<Cause> chain = chain(job.find() ? log.substring(job.end()) : trace);
    List<Cause> telling = new ArrayList<>();
    for (Cause cause : chain) {
      if (!cause.isWrapper()) {
        add(telling, cause);
      }
    }
    if (telling.isEmpty()) {
      telling.add(chain.get(chain.size() - 1));
    }
    return telling.stream()
        .skip(Math.max(0, telling.size() - MAX_MESSAGES))
        .map(Cause::toString)
        .collect(joining("\n" + CAUSED_BY));
  }

  /** Adds a cause, unless an outer one already quotes it or it was seen in an earlier attempt. */
  private static void add(List<Cause> causes, Cause cause) {
    String text = cause.message.isEmpty() ? cause.className : cause.message;
    if (causes.stream().noneMatch(outer -> outer.toString().contains(text))) {
      causes.add(cause);
    }
  }

  /** The exceptions of the first stack trace in the text, outermost first. */
  private static List<Cause> chain(String text) {
    List<Cause> chain = new ArrayList<>();
    List<String> header = new ArrayList<>();
    for (String line : text.lines().toList()) {
      boolean isFrame = STACK_FRAME.matcher(line).lookingAt() || line.startsWith("\tCaused by");
      if ((isFrame || line.startsWith(CAUSED_BY)) && !header.isEmpty()) {
        chain.add(Cause.parse(header));
        header.clear();
      }
      if (line.startsWith(CAUSED_BY)) {
        header.add(line.substring(CAUSED_BY.length()));
      } else if (!isFrame && (chain.isEmpty() || !header.isEmpty())) {
        header.add(line);
      } else if (!line.startsWith("\t") && !line.isBlank()) {
        break;
      }
    }
    if (!header.isEmpty() || chain.isEmpty()) {
      chain.add(Cause.parse(header));
    }
    return chain;
  }

  private record Cause(String className, String message) {
    /** Reads "a.Outer: b.Inner: message", which is how a wrapper prints what it wraps. */
    static Cause parse(List<String> lines) {
      String message =
          lines.stream()
              .filter(line -> !line.isBlank())
              .takeWhile(line -> !SPARK_PLAN.matcher(line).lookingAt())
              .limit(MAX_LINES_PER_MESSAGE)
              .map(Cause::shorten)
              .collect(joining("\n"));
      String className = "Exception";
      Matcher prefix = CLASS_PREFIX.matcher(message);
      while (prefix.lookingAt()) {
        className = prefix.group(1);
        message = message.substring(prefix.end()).strip();
        prefix.reset(message);
      }
      return new Cause(className, message.replaceFirst("^FAILED: ", ""));
    }

    private static String shorten(String line) {
      return line.length() > MAX_LINE_LENGTH ? line.substring(0, MAX_LINE_LENGTH) + "..." : line;
    }

    boolean isWrapper() {
      return WRAPPER.matcher(message).find() || (message.isEmpty() && hasPlainClass());
    }

    private boolean hasPlainClass() {
      return PLAIN_CLASS.matcher(className).matches();
    }

    @Override
    public String toString() {
      if (message.isEmpty()) {
        return className;
      }
      return hasPlainClass() || message.startsWith("[") ? message : className + ": " + message;
    }
  }
}

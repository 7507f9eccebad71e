package io.pixelsdb.pixels.cli.sql;

import io.pixelsdb.pixels.cli.sql.Step.Directive;
import io.pixelsdb.pixels.cli.sql.Step.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Cuts a script into steps as its lines arrive. It drops comments, which the engines' SET commands
 * would take for values, but keeps optimizer hints.
 */
final class ScriptSplitter {
  private static final Pattern DIRECTIVE = Pattern.compile("(?s)\\s*!(\\w+)\\s*(;|--.*|\\z)");
  private static final Pattern AFTER_LINE_END = Pattern.compile("(?<=[\r\n])");
  private static final Pattern ENGINE_NAME = Pattern.compile("(?i)hive|spark");
  private static final Pattern RAW_STRING_PREFIX = Pattern.compile("(?<!\\w)[rR]['\"]");
  private static final Pattern PATH_COMMAND = Pattern.compile("(?i)\\s*(dfs|set|add)\\s");

  private final StringBuilder statement = new StringBuilder();
  private final List<Step> steps = new ArrayList<>();

  /** What ends the quoted text, hint or comment that is open, or empty if none is. */
  private String closer = "";

  /** How many comments are open inside the outermost. They nest, as in Spark. */
  private int innerComments;

  private boolean hasEscapes;
  private boolean isComment;

  /** Takes one or more lines without the last line feed, and returns the steps that they end. */
  List<Step> addLines(String text) {
    for (String line : AFTER_LINE_END.splitAsStream(text + "\n").toList()) {
      int end = line.length() - 1;
      scan(line.substring(0, end));
      statement.append(line.charAt(end)); // In quotes, it is part of the value.
    }
    return takeSteps();
  }

  /** Returns the last statement if it lacks its semicolon. */
  List<Step> finish() {
    if (isComment) {
      statement.append("/*"); // Left for the engine to refuse, since it may hide statements.
    }
    endStatement();
    return takeSteps();
  }

  boolean isInsideStatement() {
    return !closer.isEmpty() || !statement.toString().isBlank();
  }

  private void scan(String line) {
    int position = skipDirective(line);
    while (position < line.length()) {
      position += closer.isEmpty() ? scanCode(line, position) : scanEnclosed(line, position);
    }
  }

  private int skipDirective(String line) {
    Matcher directive = DIRECTIVE.matcher(line);
    if (!closer.isEmpty() || !directive.lookingAt()) {
      return 0;
    }
    // Within a statement, "!name" is a negation, unless it names an engine.
    if (isInsideStatement() && !ENGINE_NAME.matcher(directive.group(1)).matches()) {
      return 0;
    }
    endStatement();
    steps.add(new Directive(directive.group(1)));
    return directive.end();
  }

  /** Consumes some text outside quotes and comments, and returns its length. */
  private int scanCode(String line, int position) {
    char c = line.charAt(position);
    if (line.startsWith("--", position)) {
      return line.length() - position;
    } else if (line.startsWith("/*", position) && !isGlob(line, position)) {
      closer = "*/";
      hasEscapes = false;
      isComment = !line.startsWith("/*+", position);
      statement.append(isComment ? " " : "/*");
      return 2;
    } else if (c == ';') {
      endStatement();
      return 1;
    } else if (c == '\'' || c == '"' || c == '`') {
      closer = String.valueOf(c);
      hasEscapes = c != '`' && !isRawString(line, position);
    }
    statement.append(c);
    return 1;
  }

  /** Consumes some text inside quotes, a hint or a comment, and returns its length. */
  private int scanEnclosed(String line, int position) {
    boolean closes = line.startsWith(closer, position);
    boolean nests = closer.equals("*/") && line.startsWith("/*", position);
    boolean escapes = hasEscapes && line.charAt(position) == '\\' && position + 1 < line.length();
    int length = closes ? closer.length() : (escapes || nests) ? 2 : 1;
    if (!isComment) {
      statement.append(line, position, position + length);
    }
    if (nests) {
      innerComments++;
    } else if (closes && innerComments > 0) {
      innerComments--;
    } else if (closes) {
      closer = "";
      isComment = false;
    }
    return length;
  }

  /** Some commands take paths without quotes, where a slash and a star begin no comment. */
  private boolean isGlob(String line, int position) {
    return position > 0
        && !Character.isWhitespace(line.charAt(position - 1))
        && PATH_COMMAND.matcher(statement).lookingAt();
  }

  /** In Spark's r'...', a backslash is an ordinary character. */
  private static boolean isRawString(String line, int quote) {
    return quote > 0
        && RAW_STRING_PREFIX
            .matcher(line)
            .useTransparentBounds(true)
            .region(quote - 1, quote + 1)
            .matches();
  }

  private void endStatement() {
    String sql = statement.toString().strip();
    if (!sql.isEmpty()) {
      steps.add(new Statement(sql));
    }
    statement.setLength(0);
  }

  private List<Step> takeSteps() {
    List<Step> taken = List.copyOf(steps);
    steps.clear();
    return taken;
  }
}

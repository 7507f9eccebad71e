package io.pixelsdb.pixels.cli.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.pixelsdb.pixels.cli.sql.Step.Directive;
import io.pixelsdb.pixels.cli.sql.Step.Statement;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptSplitterTest {
  @Test
  void splitsAtSemicolonsAndKeepsTheLastStatement() {
    assertThat(split("a; b\nc;;\n d"))
        .containsExactly(new Statement("a"), new Statement("b\nc"), new Statement("d"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT ';', \";\", `;`",
        "SELECT 'it\\'s;', \"\\\";\"",
        "SELECT '\\\\'",
        "SELECT 'it''s;', `a``;`",
        "SELECT `a\\`",
        "SELECT r'\\'",
        "SELECT a FROM t WHERE b OR'\\';'",
        "SELECT '-- a', '/* b', \"'\"",
        "SELECT 'a;\n!hive\n-- b\n'",
        "SELECT /*+ BROADCAST(t) */ 1",
        "SELECT a WHERE\n!flag\nAND b",
        "SELECT 'a\rb\r\nc\u2028d\u0085e\013f\fg'",
        "dfs -ls /data/*"
      })
  void keepsAStatementWhole(String sql) {
    assertThat(split(sql + "; next")).containsExactly(new Statement(sql), new Statement("next"));
  }

  @Test
  void dropsComments() {
    assertThat(split("-- it's; here\nSET a=1 -- why;\n; b/* ';\n!hive\n*/c; /* end */ -- end"))
        .containsExactly(new Statement("SET a=1"), new Statement("b \n\nc"));
  }

  @Test
  void nothingInANestedCommentRuns() {
    assertThat(split("/* off /* old */ DROP TABLE t; */ a;\n/* b /*+ hint */;\nc; */ d"))
        .containsExactly(new Statement("a"), new Statement("d"));
    assertThat(split("/* off /* old */ DROP TABLE t;")).containsExactly(new Statement("/*"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"\r\n", "\r"})
  void takesAnyLineEnd(String end) {
    assertThat(split("-- note\na;\n!hive\nb -- c\u2028d;\n;\n".replace("\n", end)))
        .containsExactly(new Statement("a"), new Directive("hive"), new Statement("b"));
  }

  @Test
  void leavesWhatIsUnclosedForTheEngineToRefuse() {
    assertThat(split("a 'b; c")).containsExactly(new Statement("a 'b; c"));
    assertThat(split("/* b; c")).containsExactly(new Statement("/*"));
  }

  @Test
  void findsDirectives() {
    assertThat(split("!hive\na\n !spark; b;\n!other -- note"))
        .containsExactly(
            new Directive("hive"),
            new Statement("a"),
            new Directive("spark"),
            new Statement("b"),
            new Directive("other"));
  }

  @Test
  void yieldsAStatementAsSoonAsItEnds() {
    ScriptSplitter splitter = new ScriptSplitter();

    assertThat(splitter.addLines("a")).isEmpty();
    assertThat(splitter.isInsideStatement()).isTrue();
    assertThat(splitter.addLines("; -- done")).containsExactly(new Statement("a"));
    assertThat(splitter.isInsideStatement()).isFalse();
  }

  private static List<Step> split(String script) {
    ScriptSplitter splitter = new ScriptSplitter();
    List<Step> steps = new ArrayList<>();
    BufferedReader source = new BufferedReader(new StringReader(script));
    try {
      for (String line = Script.readLine(source); line != null; line = Script.readLine(source)) {
        steps.addAll(splitter.addLines(line));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    steps.addAll(splitter.finish());
    return steps;
  }
}

package io.pixelsdb.pixels.cli.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.DefaultParser;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/** Runs statements as they are typed, with line editing and history. */
final class Prompt {
  private Prompt() {}

  static void run(Shell shell, Path historyFile) throws IOException {
    try (Terminal terminal =
        TerminalBuilder.builder().provider("exec").encoding(UTF_8).dumb(true).build()) {
      StatementHistory history = new StatementHistory();
      LineReader reader =
          LineReaderBuilder.builder()
              .terminal(terminal)
              .history(history)
              .variable(LineReader.HISTORY_FILE, StatementHistory.privateFile(historyFile))
              // Exclamation marks, backslashes and tabs belong to the SQL.
              .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
              .option(LineReader.Option.INSERT_TAB, true)
              .parser(new DefaultParser().escapeChars(null))
              .build();
      converse(reader, history, shell);
    }
  }

  private static void converse(LineReader reader, StatementHistory history, Shell shell) {
    ScriptSplitter splitter = new ScriptSplitter();
    while (true) {
      shell.startCurrentEngine();
      String name = shell.currentEngine().toString();
      String prompt = (splitter.isInsideStatement() ? ".".repeat(name.length()) : name) + "> ";
      try {
        // Pasted text arrives as one entry of many lines.
        List<Step> steps = splitter.addLines(reader.readLine(prompt));
        if (!splitter.isInsideStatement()) {
          history.endStatement();
        }
        steps.forEach(shell::run);
      } catch (UserInterruptException discardStatement) {
        history.endStatement();
        splitter = new ScriptSplitter();
      } catch (EndOfFileException leave) {
        history.endStatement();
        return;
      }
    }
  }
}

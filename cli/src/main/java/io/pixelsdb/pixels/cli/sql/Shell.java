package io.pixelsdb.pixels.cli.sql;

import io.pixelsdb.pixels.cli.output.Failures;
import io.pixelsdb.pixels.cli.output.ResultPrinter;
import io.pixelsdb.pixels.cli.sql.Step.Directive;
import io.pixelsdb.pixels.cli.sql.Step.Statement;
import io.pixelsdb.pixels.local.Engine;
import io.pixelsdb.pixels.local.EngineException;
import io.pixelsdb.pixels.local.EngineOptions;
import io.pixelsdb.pixels.local.Extras;
import io.pixelsdb.pixels.local.LocalWarehouse;
import io.pixelsdb.pixels.local.Outcome;
import java.io.PrintWriter;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Runs steps on the current engine, and reports how each went. */
final class Shell {
  private final LocalWarehouse warehouse;
  private final Supplier<ResultPrinter> printers;
  private final PrintWriter err;
  private final Map<EngineChoice, Engine> engines = new EnumMap<>(EngineChoice.class);
  private final Set<EngineChoice> haveFunctions = EnumSet.noneOf(EngineChoice.class);
  private EngineChoice current;

  Shell(
      LocalWarehouse warehouse,
      EngineChoice first,
      Supplier<ResultPrinter> printers,
      PrintWriter err) {
    this.warehouse = warehouse;
    this.current = first;
    this.printers = printers;
    this.err = err;
  }

  EngineChoice currentEngine() {
    return current;
  }

  /** Lets the current engine start in the background, unless it has already. */
  Engine startCurrentEngine() {
    return engines.computeIfAbsent(
        current,
        choice ->
            warehouse.start(
                EngineOptions.of(choice.version())
                    .withHeapMegabytes(heapMegabytes())
                    .withExtraClassPath(Extras.jars())));
  }

  /** Waits for the current engine, and the first time registers the functions. */
  private Engine readyEngine() {
    Engine engine = startCurrentEngine();
    engine.awaitReady();
    if (haveFunctions.add(current)) {
      Extras.registerFunctions(engine);
    }
    return engine;
  }

  /** Runs a step, and says whether it succeeded. */
  boolean run(Step step) {
    return step instanceof Statement statement ? execute(statement) : obey((Directive) step);
  }

  private boolean execute(Statement statement) {
    Outcome outcome;
    try (ResultPrinter printer = printers.get()) {
      outcome = readyEngine().execute(statement.sql(), printer);
    } catch (EngineException e) {
      err.println(Failures.describe(e));
      return false;
    }
    err.println(ResultPrinter.summary(outcome));
    return true;
  }

  private boolean obey(Directive directive) {
    for (EngineChoice choice : EngineChoice.values()) {
      if (choice.name().equalsIgnoreCase(directive.name())) {
        current = choice;
        return true;
      }
    }
    err.println("Error: !" + directive.name() + " is not a command. There are !hive and !spark.");
    return false;
  }

  /** As much as this JVM may use, which by default is a quarter of the machine's memory. */
  private static int heapMegabytes() {
    return (int) Math.max(1024, Runtime.getRuntime().maxMemory() >> 20);
  }
}

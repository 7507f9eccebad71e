package io.pixelsdb.pixels.local;

import static java.util.stream.Collectors.joining;

import io.pixelsdb.pixels.local.worker.Scratch;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;

/** The command line of a child JVM on an engine's class path. */
final class JavaCommand {
  /** What Spark's own launcher opens, and what Hive needs besides. */
  private static final List<String> OPENED_PACKAGES =
      List.of(
          "java.io",
          "java.lang",
          "java.lang.invoke",
          "java.lang.reflect",
          "java.net",
          "java.nio",
          "java.time",
          "java.util",
          "java.util.concurrent",
          "java.util.concurrent.atomic",
          "java.util.regex",
          "jdk.internal.ref",
          "sun.nio.ch",
          "sun.nio.cs",
          "sun.util.calendar");

  private final EngineVersion version;
  private final List<String> flags = new ArrayList<>();
  private final List<Path> classPath = new ArrayList<>();

  JavaCommand(EngineOptions options) {
    this(options, options.version().classPath());
    classPath.addAll(options.addedClassPath());
  }

  /**
   * A JVM with the options' JDK, heap and zone, and nothing but these entries on its class path.
   */
  JavaCommand(EngineOptions options, List<Path> entries) {
    version = options.version();
    classPath.addAll(entries);
    flags("-Xmx" + options.heapMegabytes() + "m", "-XX:+UseParallelGC");
    // Standard output carries results, so the JVM must keep its remarks off it.
    flags("-XX:+DisplayVMOutputToStderr");
    int java = version.javaRelease();
    if (java >= 17) {
      flags("-Xlog:disable", "-Xlog:all=warning:stderr");
      OPENED_PACKAGES.forEach(name -> flags("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
    }
    if (java == 17) {
      flags("--add-opens=java.base/sun.security.action=ALL-UNNAMED");
    } else if (java >= 25) {
      flags("--enable-native-access=ALL-UNNAMED", "--sun-misc-unsafe-memory-access=allow");
    }
    property("file.encoding", "UTF-8");
    property("user.timezone", TimeZone.getTimeZone(options.timeZone()).getID());
    property("java.net.preferIPv4Stack", "true");
    property("log4j.configurationFile", "hive-log4j2.properties");
  }

  JavaCommand flags(String... more) {
    flags.addAll(List.of(more));
    return this;
  }

  JavaCommand property(String key, Object value) {
    return flags("-D" + key + "=" + value);
  }

  JavaCommand properties(Map<String, String> properties) {
    properties.forEach(this::property);
    return this;
  }

  /** Makes the JVM keep its temporary files in a workspace, and find site files there. */
  JavaCommand in(Workspace workspace) throws IOException {
    S3Connector s3 = workspace.s3();
    if (s3 != null) {
      classPath.addAll(S3Connector.classPath(version));
      s3.configure(workspace);
    }
    for (int i = 0; i < classPath.size(); i++) {
      Path jar = classPath.get(i);
      // On Tez, Hive looks for its own jar under the escaped form of its path.
      if (jar.getFileName().toString().contains("hive-exec")
          && !jar.toUri().getRawPath().equals(jar.toString())) {
        classPath.set(i, Files.copy(jar, workspace.temporary().resolve(jar.getFileName())));
      }
    }
    classPath.add(0, workspace.configuration());
    flags("-XX:ErrorFile=" + workspace.logFile() + ".crash");
    return property("java.io.tmpdir", workspace.temporary())
        .property(Scratch.PROPERTY, workspace.root());
  }

  ProcessBuilder running(String mainClass, List<String> arguments) {
    // A terminal sends Ctrl-C to children too, but only the parent knows whether it means to stop.
    List<String> command = new ArrayList<>(List.of("sh", "-c", "trap '' INT; exec \"$@\"", "sh"));
    command.add(version.javaHome().resolve("bin/java").toString());
    command.addAll(flags);
    command.add(mainClass);
    command.addAll(arguments);
    ProcessBuilder process = new ProcessBuilder(command);
    Map<String, String> environment = process.environment();
    // A cluster's installation on this machine must not leak into a local warehouse.
    environment.keySet().removeIf(name -> name.matches("(HADOOP|HIVE|METASTORE|SPARK|TEZ)_.*"));
    environment.put(
        "CLASSPATH", classPath.stream().map(Path::toString).collect(joining(File.pathSeparator)));
    // The locale decides how file names, and so partition values, are encoded.
    environment.put("LC_ALL", "C.UTF-8");
    environment.put("AWS_EC2_METADATA_DISABLED", "true");
    environment.put("SPARK_LOCAL_IP", Loopback.ADDRESS);
    return process;
  }
}

package io.pixelsdb.pixels.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/** A HiveServer2 for any number of JDBC clients. Its factories return before it is up. */
public final class HiveServer implements AutoCloseable {
  static final String PORT = "hive.server2.thrift.port";
  private static final EngineVersion VERSION = EngineVersion.HIVE_4_0;

  private final int port = Loopback.freePort();
  private final Engine engine;
  private final URLClassLoader driverLoader;

  /** Hive's launcher puts the jars of {@code auxlib} last on the class path, and names them. */
  public static HiveServer withAuxlib(LocalWarehouse warehouse, Map<String, String> settings)
      throws IOException {
    EngineOptions options =
        EngineOptions.of(VERSION)
            .withExtraClassPath(List.of(VERSION.pixelsJar()))
            .withSetting("hive.aux.jars.path", VERSION.pixelsJar().toUri().toString());
    for (Map.Entry<String, String> setting : settings.entrySet()) {
      options = options.withSetting(setting.getKey(), setting.getValue());
    }
    return new HiveServer(warehouse, options);
  }

  public static HiveServer withoutPixels(LocalWarehouse warehouse) throws IOException {
    return new HiveServer(warehouse, EngineOptions.of(VERSION));
  }

  private HiveServer(LocalWarehouse warehouse, EngineOptions options) throws IOException {
    engine = warehouse.start(options.withoutPixelsJar().withSetting(PORT, Integer.toString(port)));
    List<URL> jars = new ArrayList<>();
    for (Path jar : VERSION.classPath()) {
      jars.add(jar.toUri().toURL());
    }
    driverLoader =
        new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
  }

  public ProcessHandle process() {
    return engine.process();
  }

  /** What it has logged so far. */
  public String log() throws IOException {
    return new String(Files.readAllBytes(engine.logFile()), UTF_8);
  }

  /** Opens a session. The server believes any name. */
  public Connection connect(String user) throws SQLException {
    engine.awaitReady();
    Properties login = new Properties();
    login.setProperty("user", user);
    Thread thread = Thread.currentThread();
    ClassLoader before = thread.getContextClassLoader();
    thread.setContextClassLoader(driverLoader);
    try {
      return driverLoader
          .loadClass("org.apache.hive.jdbc.HiveDriver")
          .asSubclass(Driver.class)
          .getConstructor()
          .newInstance()
          .connect("jdbc:hive2://" + Loopback.ADDRESS + ":" + port, login);
    } catch (ReflectiveOperationException e) {
      throw new EngineException("Cannot load Hive's JDBC driver: " + e, e);
    } finally {
      thread.setContextClassLoader(before);
    }
  }

  @Override
  public void close() throws IOException {
    engine.close();
    driverLoader.close();
  }
}

package io.pixelsdb.pixels.contract;

import static io.pixelsdb.pixels.contract.Client.HIVE;

import io.pixelsdb.pixels.local.Extras;
import io.pixelsdb.pixels.local.LocalAzurite;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;

/** For tests of the extras, which only the profile {@code all-versions} runs. */
@Tag("extras")
abstract class ExtrasContract extends Contract {
  static final String JSON = " ROW FORMAT SERDE 'io.pixelsdb.pixels.extras.json.JsonSerDe'";

  private static boolean hasFunctions;
  private static LocalAzurite azurite;

  static void registerFunctions() {
    if (!hasFunctions) {
      hasFunctions = true;
      for (Client client : Client.values()) {
        Extras.registerFunctions(client.engine());
      }
      // The file leaves it at Hive's default.
      HIVE.run("SET hive.conf.validation=false");
    }
  }

  static LocalAzurite azurite() throws IOException {
    if (azurite == null) {
      azurite = new LocalAzurite(SharedWarehouse.WAREHOUSE.logDirectory().resolve("azurite.log"));
      Runtime.getRuntime().addShutdownHook(new Thread(azurite::close));
    }
    return azurite;
  }

  /** Creates a table over one file. The options follow the SerDe's name. */
  final void createJson(String name, String columns, String options, String text) {
    write(outside(name), text);
    forEachMetastore(
        HIVE,
        "CREATE EXTERNAL TABLE "
            + name
            + " ("
            + columns
            + ")"
            + JSON
            + options
            + location(outside(name)));
  }

  static void write(Path folder, String text) {
    try {
      Files.writeString(Files.createDirectories(folder).resolve("lines.json"), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

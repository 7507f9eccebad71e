package io.pixelsdb.pixels.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.pixelsdb.pixels.local.LocalAzurite;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/**
 * Runs the SQL of docs/loading.md on the page's own data. A block's first line names its engines,
 * and the comments after a query are its rows.
 */
class LoadingGuideIT extends ExtrasContract {
  private static final Pattern STATEMENT = Pattern.compile("(?s)(\\w.*?);\n((?:-- [^\n]*\n)*)");

  @Test
  void theExamplesGiveTheRowsThatTheyShow() throws IOException, GeneralSecurityException {
    registerFunctions();
    String page =
        Files.readString(Path.of("../../docs/loading.md"))
            .replace("/data/events", "file:" + outside("events"))
            .replace("https://ACCOUNT.table.core.windows.net", LocalAzurite.uri(azurite().port()))
            .replace("jceks://hdfs/secrets/azure.jceks", "jceks://file" + keystore());
    write(outside("events"), blocks(page, "json").get(0));
    azurite().createTable("customers", blocks(page, "json").get(1).lines().toList());

    assertThat(blocks(page, "sql")).hasSize(5);
    for (String block : blocks(page, "sql")) {
      String[] parts = block.split("\n", 2);
      assertThat(parts[0]).matches("-- (Hive|Spark|Hive or Spark)");
      for (Client client : Client.values()) {
        if (parts[0].toUpperCase(Locale.ROOT).contains(client.name())) {
          STATEMENT.matcher(parts[1]).results().forEach(m -> run(client, m.group(1), m.group(2)));
        }
      }
    }
  }

  @AfterEach
  void forgetTheProvider() {
    Client.HIVE.run("SET hadoop.security.credential.provider.path=");
    Client.SPARK.run("RESET hadoop.security.credential.provider.path");
  }

  private static void run(Client client, String statement, String comments) {
    if (statement.startsWith("SELECT")) {
      assertRows(
          client,
          statement,
          comments.lines().map(row -> row.substring(3).replace(" | ", "|")).toArray(String[]::new));
    } else {
      client.run(statement);
    }
  }

  private static List<String> blocks(String page, String language) {
    return Pattern.compile("(?s)```" + language + "\n(.*?)```")
        .matcher(page)
        .results()
        .map(block -> block.group(1))
        .toList();
  }

  /** What "hadoop credential create" writes. */
  private Path keystore() throws IOException, GeneralSecurityException {
    char[] password = "none".toCharArray();
    KeyStore keys = KeyStore.getInstance("jceks");
    keys.load(null, password);
    keys.setKeyEntry(
        "azure.table.storage.key." + LocalAzurite.ACCOUNT,
        new SecretKeySpec(LocalAzurite.KEY.getBytes(StandardCharsets.UTF_8), "AES"),
        password,
        null);
    Path file = Files.createDirectories(outside("secrets")).resolve("azure.jceks");
    try (OutputStream out = Files.newOutputStream(file)) {
      keys.store(out, password);
    }
    return file;
  }
}

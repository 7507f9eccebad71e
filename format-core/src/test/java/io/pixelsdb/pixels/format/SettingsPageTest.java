package io.pixelsdb.pixels.format;

import static org.assertj.core.api.Assertions.assertThat;

import io.pixelsdb.pixels.format.settings.Setting;
import io.pixelsdb.pixels.format.settings.SettingSource;
import io.pixelsdb.pixels.format.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class SettingsPageTest {
  @Test
  void thePageListsEachSettingAsItIsDeclared() throws IOException {
    assertThat(
            Files.readAllLines(Path.of("../docs/settings.md")).stream()
                .filter(line -> line.startsWith("| `")))
        .containsExactlyElementsOf(Settings.ALL.stream().map(SettingsPageTest::row).toList());
  }

  private static String row(Setting<?> setting) {
    String fallback =
        setting
            .find(SettingSource.DEFAULTS)
            .filter(value -> !value.equals(List.of()))
            .map(value -> value + " ")
            .orElse("");
    return "| `%s` | %s| %s |".formatted(setting.key(), fallback, setting.description());
  }
}

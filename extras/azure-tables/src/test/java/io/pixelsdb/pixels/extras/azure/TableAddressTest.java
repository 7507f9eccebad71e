package io.pixelsdb.pixels.extras.azure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Only parses; nothing is sent. */
class TableAddressTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "https://shop.table.example/",
        "https://shop-secondary.table.example",
        "http://127.0.0.1:10002/shop"
      })
  void findsTheAccount(String uri) {
    assertThat(address(uri).account).isEqualTo("shop");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "AccountName=shop;AccountKey=secret",
        "https://shop.table.example/?sig=secret",
        "https://shop:secret@table.example"
      })
  void refusesWithoutShowingASecret(String uri) {
    assertThatThrownBy(() -> address(uri))
        .hasMessageContaining(AzureSettings.ACCOUNT_URI)
        .hasMessageNotContaining("secret")
        .hasNoCause();
  }

  private static TableAddress address(String uri) {
    return new TableAddress(
        Map.of(AzureSettings.TABLE_NAME, "events", AzureSettings.ACCOUNT_URI, uri)::get);
  }
}

package io.pixelsdb.pixels.extras.functions;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.ZoneId;
import org.apache.spark.SparkEnv;
import org.junit.jupiter.api.Test;

class SparkZoneTest {
  @Test
  void onlyARunningSparkIsAsked() {
    assertThat(SparkZone.find()).isEmpty();
    SparkEnv.set(new SparkEnv());
    try {
      assertThat(SparkZone.find()).contains(ZoneId.of("Asia/Tokyo"));
    } finally {
      SparkEnv.set(null);
    }
  }
}

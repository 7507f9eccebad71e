package io.pixelsdb.pixels.extras.azure;

import static org.assertj.core.api.Assertions.assertThat;

import io.pixelsdb.pixels.local.LocalAzurite;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.security.alias.CredentialProvider;
import org.apache.hadoop.security.alias.CredentialProviderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AzureTableInputFormatIT {
  private static final String ENTITY =
      """
      {"PartitionKey": "%s", "RowKey": "r", "Other": 1,
       "Big": "9007199254740993", "Big@odata.type": "Edm.Int64"}
      """;

  @TempDir Path directory;

  @Test
  void aJobReadsEachEntityOnceWithTheKeyOfACredentialProvider() throws Exception {
    List<String> keys =
        Stream.concat(
                Stream.of("", "c", "customer-", "o'neil", "a+b&c=d%20", "~", "é", "🚀"),
                IntStream.range(0, 40).mapToObj(i -> "customer-" + i * 37))
            .toList();
    Configuration conf = new Configuration();
    conf.set("hadoop.tmp.dir", directory.resolve("tmp").toString());
    conf.setInt("mapreduce.task.io.sort.mb", 1);
    conf.setInt("mapreduce.client.completion.pollinterval", 50);
    conf.set(
        "hadoop.security.credential.provider.path", "jceks://file" + directory + "/keys.jceks");
    CredentialProvider provider = CredentialProviderFactory.getProviders(conf).get(0);
    provider.createCredentialEntry(
        "azure.table.storage.key.pixels", LocalAzurite.KEY.toCharArray());
    provider.flush();

    try (LocalAzurite azurite = new LocalAzurite(Path.of("target/azurite.log"))) {
      azurite.createTable("events", keys.stream().map(ENTITY::formatted).toList());
      conf.set(AzureSettings.ACCOUNT_URI, LocalAzurite.uri(azurite.port()));
      conf.set(AzureSettings.TABLE_NAME, "events");
      conf.set(AzureSettings.COLUMNS, "big");
      conf.set(AzureSettings.PAGE_SIZE, "2");
      Job job = Job.getInstance(conf);
      job.setInputFormatClass(AzureTableInputFormat.class);
      job.setOutputKeyClass(Text.class);
      job.setOutputValueClass(AzureEntity.class);
      FileOutputFormat.setOutputPath(job, new org.apache.hadoop.fs.Path(directory + "/out"));

      assertThat(new AzureTableInputFormat().getSplits(job)).hasSize(16);
      assertThat(job.waitForCompletion(false)).isTrue();
    }

    List<String> lines = Files.readAllLines(directory.resolve("out/part-r-00000"));
    assertThat(lines.stream().map(line -> line.substring(0, line.indexOf("/r\t"))))
        .containsExactlyInAnyOrderElementsOf(keys);
    assertThat(lines)
        .allMatch(line -> line.contains("Big=9007199254740993") && !line.contains("Other"));
  }
}

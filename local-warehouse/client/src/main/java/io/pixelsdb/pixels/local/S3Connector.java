package io.pixelsdb.pixels.local;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * S3A for child JVMs, which sends all requests to a {@link LocalS3} on loopback. Only Hive 4.1 and
 * Spark 4.3 can have it.
 *
 * @param tuning further settings of S3A
 */
public record S3Connector(int port, Map<String, String> tuning) {
  /** Returns the environment in which the file tools reach this port, by settings in a folder. */
  public Map<String, String> forFileTools(Path folder) throws IOException {
    Workspace workspace = new Workspace(folder, folder.resolve("log"), this);
    Files.createDirectories(workspace.configuration());
    configure(workspace);
    return Map.of(
        "HADOOP_CONF_DIR",
        workspace.configuration().toString(),
        "HADOOP_CLASSPATH",
        Build.runtimeClassPath("s3a-3.5").stream()
            .map(Path::toString)
            .collect(joining(File.pathSeparator)),
        "AWS_EC2_METADATA_DISABLED",
        "true");
  }

  void configure(Workspace workspace) throws IOException {
    Map<String, String> all = new TreeMap<>(tuning);
    all.put("fs.s3a.endpoint", "http://" + Loopback.ADDRESS + ":" + port);
    all.put("fs.s3a.path.style.access", "true");
    // With a region and one source of credentials, the client looks for neither on the network.
    all.put("fs.s3a.endpoint.region", "us-east-1");
    all.put(
        "fs.s3a.aws.credentials.provider", "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider");
    // For the bucket, since Hive withholds the general keys from its tasks.
    all.put("fs.s3a.bucket." + LocalS3.BUCKET + ".access.key", LocalS3.ACCESS_KEY);
    all.put("fs.s3a.bucket." + LocalS3.BUCKET + ".secret.key", LocalS3.SECRET_KEY);
    all.put("fs.s3a.buffer.dir", "${java.io.tmpdir}/s3a");
    workspace.writeSiteFile("core-site.xml", all);
  }

  /** S3A works only with the release of Hadoop that it belongs to. */
  static List<Path> classPath(EngineVersion version) {
    return switch (version) {
      case HIVE_4_1 -> Build.runtimeClassPath("s3a-3.4");
      case SPARK_4_3 -> Build.runtimeClassPath("s3a-3.5");
      default -> throw new EngineException("The build has no S3A for " + version);
    };
  }
}

package io.pixelsdb.pixels.spark.scan;

import io.pixelsdb.pixels.format.read.ReadSchema;
import io.pixelsdb.pixels.format.read.Scan;
import io.pixelsdb.pixels.format.settings.SettingSource;
import io.pixelsdb.pixels.spark.interop.Scalas;
import io.pixelsdb.pixels.spark.values.SparkTypes;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.FileSourceOptions;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;

/** The options of one read or write, over the session's settings. */
public final class SourceOptions implements SettingSource {
  public static final String FORMAT_NAME = "pixels";

  /** Set by the extension: the table that the files belong to. */
  public static final String TABLE_NAME = "pixels.internal.table.name";

  /** Set by the extension: the table's data columns, with the lengths of their text. */
  public static final String TABLE_SCHEMA = "pixels.internal.table.schema";

  private final SparkSession session;
  private final CaseInsensitiveStringMap options;

  public SourceOptions(SparkSession session, Map<String, String> options) {
    this.session = session;
    this.options = new CaseInsensitiveStringMap(options);
  }

  public SparkSession session() {
    return session;
  }

  public SQLConf sqlConf() {
    return session.sessionState().conf();
  }

  public Map<String, String> asMap() {
    return options.asCaseSensitiveMap();
  }

  @Override
  public @Nullable String get(String key) {
    String sessionValue =
        sqlConf().getConfString(key, session.sparkContext().hadoopConfiguration().get(key));
    return options.getOrDefault(key, sessionValue);
  }

  public Configuration newHadoopConf() {
    return session.sessionState().newHadoopConfWithOptions(Scalas.toScala(asMap()));
  }

  public FileSourceOptions fileSourceOptions() {
    return new FileSourceOptions(Scalas.toScala(asMap()));
  }

  /** A scan of files as these columns, by the session's rules for names and times. */
  public Scan scanOf(StructType dataSchema) {
    String table = options.get(TABLE_NAME);
    ReadSchema schema =
        table == null
            ? ReadSchema.of(SparkTypes.ofFrame(dataSchema))
            : ReadSchema.ofTable(SparkTypes.ofTable(dataSchema), table, this);
    // A metastore keeps names in lower case, whatever case a file has them in.
    return Scan.ALL
        .as(sqlConf().caseSensitiveAnalysis() && table == null ? schema.caseSensitive() : schema)
        .inZone(DateTimeUtils.getZoneId(sqlConf().sessionLocalTimeZone()))
        .withPaddedChar();
  }
}

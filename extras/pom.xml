<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.pixelsdb.pixels</groupId>
    <artifactId>pixels-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>pixels-extras</artifactId>
  <packaging>pom</packaging>
  <description>Ways to get raw data into Hive and Spark, each in a jar of its own.</description>

  <modules>
    <module>common</module>
    <module>json</module>
    <module>functions</module>
    <module>azure-tables</module>
  </modules>

  <properties>
    <!-- Hive 2.3 and 3.1 clusters run on Java 8. -->
    <maven.compiler.release>8</maven.compiler.release>
  </properties>

  <dependencies>
    <dependency>
      <!-- For its knowledge of Hive's versions. -->
      <groupId>io.pixelsdb.pixels</groupId>
      <artifactId>pixels-hive</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.hive</groupId>
      <artifactId>hive-exec</artifactId>
      <version>${hive.version}</version>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <!-- The compiler wants the annotations on Hive's classes. -->
      <groupId>org.apache.hive</groupId>
      <artifactId>hive-classification</artifactId>
      <version>${hive.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-client-api</artifactId>
      <version>${hadoop.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
      <version>1.7.36</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-client-runtime</artifactId>
      <version>${hadoop.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <!-- All that a jar bundles is under its own package, so that any mix of our jars works. -->
          <artifactId>maven-shade-plugin</artifactId>
          <executions>
            <execution>
              <id>default</id>
              <configuration>
                <artifactSet>
                  <excludes>
                    <exclude>com.google.protobuf:*</exclude>
                    <exclude>io.airlift:*</exclude>
                  </excludes>
                </artifactSet>
                <relocations combine.self="override">
                  <relocation>
                    <pattern>io.pixelsdb.pixels.extras.common</pattern>
                    <shadedPattern>${shaded.package}.common</shadedPattern>
                  </relocation>
                  <relocation>
                    <pattern>io.pixelsdb.pixels.format</pattern>
                    <shadedPattern>${shaded.package}.format</shadedPattern>
                  </relocation>
                  <relocation>
                    <pattern>io.pixelsdb.pixels.hive</pattern>
                    <shadedPattern>${shaded.package}.hive</shadedPattern>
                  </relocation>
                  <relocation>
                    <pattern>com.fasterxml.jackson</pattern>
                    <shadedPattern>${shaded.package}.jackson</shadedPattern>
                  </relocation>
                  <relocation>
                    <pattern>com.azure</pattern>
                    <shadedPattern>${shaded.package}.azure</shadedPattern>
                  </relocation>
                  <relocation>
                    <pattern>org.reactivestreams</pattern>
                    <shadedPattern>${shaded.package}.reactivestreams</shadedPattern>
                  </relocation>
                  <relocation>
                    <pattern>reactor.</pattern>
                    <shadedPattern>${shaded.package}.reactor.</shadedPattern>
                  </relocation>
                </relocations>
                <filters combine.children="append">
                  <filter>
                    <artifact>io.pixelsdb.pixels:pixels-hive</artifact>
                    <includes>
                      <include>**/plan/HivePlans*</include>
                      <include>**/plan/TableScans*</include>
                      <include>**/values/*</include>
                    </includes>
                  </filter>
                  <filter>
                    <artifact>io.pixelsdb.pixels:pixels-format-core</artifact>
                    <includes>
                      <include>**/schema/*</include>
                      <include>**/settings/SettingSource*</include>
                      <include>**/vector/*</include>
                    </includes>
                  </filter>
                  <filter>
                    <artifact>*:*</artifact>
                    <excludes>
                      <exclude>META-INF/*.RSA</exclude>
                      <exclude>META-INF/*.SF</exclude>
                      <exclude>META-INF/native-image/**</exclude>
                      <exclude>META-INF/services/**</exclude>
                      <exclude>META-INF/versions/**</exclude>
                      <exclude>module-info.class</exclude>
                    </excludes>
                  </filter>
                </filters>
                <transformers combine.self="override">
                  <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                    <resource>META-INF/LICENSE</resource>
                  </transformer>
                  <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                    <resource>META-INF/NOTICE</resource>
                  </transformer>
                </transformers>
              </configuration>
            </execution>
          </executions>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>

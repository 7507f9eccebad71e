<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.pixelsdb.pixels</groupId>
    <artifactId>pixels-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>pixels-spark-parent</artifactId>
  <packaging>pom</packaging>
  <description>The Spark data source for Pixels: one source tree, built once for each Spark line.</description>

  <properties>
    <!-- Spark 3.5 and 4.1 clusters run on Java 17. -->
    <maven.compiler.release>17</maven.compiler.release>
  </properties>

  <modules>
    <module>spark-3.5</module>
    <module>spark-4</module>
  </modules>

  <!-- Optional, since the jars contain them. -->
  <dependencies>
    <dependency>
      <groupId>io.pixelsdb.pixels</groupId>
      <artifactId>pixels-hive</artifactId>
      <version>${project.version}</version>
      <optional>true</optional>
    </dependency>
    <dependency>
      <!-- Named here, or Maven would bundle the version that Spark depends on. -->
      <groupId>com.google.protobuf</groupId>
      <artifactId>protobuf-java</artifactId>
      <version>${protobuf.version}</version>
      <optional>true</optional>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <configuration>
            <!-- Or a second build would shade the shaded jar. -->
            <forceCreation>true</forceCreation>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-shade-plugin</artifactId>
          <executions>
            <execution>
              <!-- Spark's list of packages takes no classifier, so the main jar is a full one too. -->
              <id>main-jar</id>
              <goals>
                <goal>shade</goal>
              </goals>
            </execution>
          </executions>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>

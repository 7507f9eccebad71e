<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.pixelsdb.pixels</groupId>
    <artifactId>pixels-local-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>pixels-local-spark-worker</artifactId>
  <description>Runs Spark in a child JVM. One jar serves every Spark version.</description>

  <properties>
    <!-- Spark 3.5 and 4.1 run on Java 17. -->
    <maven.compiler.release>17</maven.compiler.release>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.pixelsdb.pixels</groupId>
      <artifactId>pixels-local-worker</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.13</artifactId>
      <version>4.3.0</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>

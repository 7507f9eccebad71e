<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.pixelsdb.pixels</groupId>
    <artifactId>pixels-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>pixels-local-parent</artifactId>
  <packaging>pom</packaging>
  <description>A metastore, Hive and Spark on one machine, for the command, the tests and the benchmarks.</description>

  <modules>
    <module>worker</module>
    <module>hive-worker</module>
    <module>spark-worker</module>
    <module>runtimes</module>
    <module>client</module>
  </modules>
</project>

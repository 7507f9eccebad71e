<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.pixelsdb.pixels</groupId>
    <artifactId>pixels-local-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>pixels-runtimes</artifactId>
  <packaging>pom</packaging>
  <description>Each module pins the class path of one engine version or file system, and writes it to target/classpath.txt.</description>

  <modules>
    <module>hive-4.1</module>
    <module>spark-4.3</module>
  </modules>

  <properties>
    <!-- Only some engines are in the command's archive. -->
    <archive.skip>true</archive.skip>
  </properties>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <configuration>
          <includeScope>runtime</includeScope>
          <!-- Every engine logs through Log4j 2; these would compete with it. -->
          <excludeArtifactIds>slf4j-reload4j,slf4j-log4j12,logback-classic,logback-core,log4j</excludeArtifactIds>
        </configuration>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <outputFile>${project.build.directory}/classpath.txt</outputFile>
              <outputEncoding>UTF-8</outputEncoding>
            </configuration>
          </execution>
          <execution>
            <id>archive-jars</id>
            <phase>package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <skip>${archive.skip}</skip>
              <prependGroupId>true</prependGroupId>
              <outputDirectory>${project.build.directory}/lib</outputDirectory>
            </configuration>
          </execution>
          <execution>
            <id>archive-classpath</id>
            <phase>package</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <skip>${archive.skip}</skip>
              <prependGroupId>true</prependGroupId>
              <prefix>.</prefix>
              <outputFile>${project.build.directory}/lib/classpath.txt</outputFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>all-versions</id>
      <modules>
        <module>hive-2.3</module>
        <module>hive-3.1</module>
        <module>hive-4.0</module>
        <module>hive-4.2</module>
        <module>spark-3.5</module>
        <module>spark-4.1</module>
        <module>hdfs</module>
        <module>s3a-3.4</module>
        <module>s3a-3.5</module>
      </modules>
    </profile>
  </profiles>
</project>

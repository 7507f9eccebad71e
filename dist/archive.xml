<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>archive</id>
  <formats>
    <format>zip</format>
  </formats>

  <files>
    <file>
      <source>../pixels</source>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>../hive-serde/target/pixels-hive-${project.version}-full.jar</source>
      <outputDirectory>jars</outputDirectory>
    </file>
    <file>
      <source>../spark-datasource/spark-3.5/target/pixels-spark-3.5-${project.version}-full.jar</source>
      <outputDirectory>jars</outputDirectory>
    </file>
    <file>
      <source>../spark-datasource/spark-4/target/pixels-spark-4-${project.version}-full.jar</source>
      <outputDirectory>jars</outputDirectory>
    </file>
  </files>

  <fileSets>
    <fileSet>
      <directory>..</directory>
      <outputDirectory>.</outputDirectory>
      <includes>
        <include>*.md</include>
        <include>docs/**</include>
      </includes>
    </fileSet>
    <fileSet>
      <directory>../local-warehouse/runtimes/hive-4.1/target/lib</directory>
      <outputDirectory>lib/hive-4.1</outputDirectory>
    </fileSet>
    <fileSet>
      <directory>../local-warehouse/runtimes/spark-4.3/target/lib</directory>
      <outputDirectory>lib/spark-4.3</outputDirectory>
    </fileSet>
  </fileSets>

  <dependencySets>
    <dependencySet>
      <outputDirectory>lib/cli</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <scope>runtime</scope>
    </dependencySet>
  </dependencySets>
</assembly>

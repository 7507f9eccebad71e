<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.pixelsdb.pixels</groupId>
    <artifactId>pixels-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>pixels-dist</artifactId>
  <description>The archive of the pixels command, with the jars for Hive and Spark and the engines that it starts.</description>

  <dependencies>
    <dependency>
      <groupId>io.pixelsdb.pixels</groupId>
      <artifactId>pixels-cli</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <!-- Only to be built first. The command's own dependencies see to the other jars. -->
      <groupId>io.pixelsdb.pixels</groupId>
      <artifactId>pixels-spark-3.5</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <version>3.8.0</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <skipAssembly>${packaging.skip}</skipAssembly>
              <descriptors>archive.xml</descriptors>
              <finalName>pixels-${project.version}</finalName>
              <appendAssemblyId>false</appendAssemblyId>
              <attach>false</attach>
              <recompressZippedFiles>false</recompressZippedFiles>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-install-plugin</artifactId>
        <configuration>
          <skip>true</skip>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <skipITs>${packaging.skip}</skipITs>
          <systemPropertyVariables>
            <pixels.version>${project.version}</pixels.version>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>all-versions</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-failsafe-plugin</artifactId>
            <configuration>
              <systemPropertyVariables>
                <pixels.all.versions>true</pixels.all.versions>
              </systemPropertyVariables>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>

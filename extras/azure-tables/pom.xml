<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.pixelsdb.pixels</groupId>
    <artifactId>pixels-extras</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>pixels-azure-tables</artifactId>
  <description>Reads Azure Table storage from Hive, Spark and MapReduce.</description>

  <properties>
    <shaded.package>io.pixelsdb.pixels.extras.azure.shaded</shaded.package>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.pixelsdb.pixels</groupId>
      <artifactId>pixels-extras-common</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.azure</groupId>
      <artifactId>azure-data-tables</artifactId>
      <version>12.6.1</version>
      <exclusions>
        <exclusion>
          <!-- Its native libraries cannot be relocated. The JDK's client takes its place. -->
          <groupId>com.azure</groupId>
          <artifactId>azure-core-http-netty</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.pixelsdb.pixels</groupId>
      <artifactId>pixels-local-warehouse</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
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
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>

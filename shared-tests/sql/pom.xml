<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.pixelsdb.pixels</groupId>
    <artifactId>pixels-shared-tests</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>pixels-shared-tests-sql</artifactId>
  <description>What SQL does with a Pixels table, from either engine.</description>

  <properties>
    <pixels.excludedGroups>remote-storage,largest,extras</pixels.excludedGroups>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.pixelsdb.pixels</groupId>
      <artifactId>pixels-format-core</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.pixelsdb.pixels</groupId>
      <artifactId>pixels-json</artifactId>
      <type>pom</type>
    </dependency>
    <dependency>
      <groupId>io.pixelsdb.pixels</groupId>
      <artifactId>pixels-functions</artifactId>
      <type>pom</type>
    </dependency>
    <dependency>
      <groupId>io.pixelsdb.pixels</groupId>
      <artifactId>pixels-azure-tables</artifactId>
      <type>pom</type>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <environmentVariables>
            <!-- The engines inherit this. On small tables, optimizing their code costs more than it saves. -->
            <JAVA_TOOL_OPTIONS>-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m</JAVA_TOOL_OPTIONS>
          </environmentVariables>
        </configuration>
        <executions>
          <execution>
            <id>default</id>
            <configuration>
              <excludedGroups>${pixels.excludedGroups}</excludedGroups>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>largest</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-failsafe-plugin</artifactId>
            <executions>
              <execution>
                <id>largest</id>
                <goals>
                  <goal>integration-test</goal>
                </goals>
                <configuration>
                  <workingDirectory>${project.build.directory}/largest</workingDirectory>
                  <environmentVariables>
                    <!-- These tables are large enough for the optimizing compiler. -->
                    <JAVA_TOOL_OPTIONS>-XX:ReservedCodeCacheSize=256m</JAVA_TOOL_OPTIONS>
                  </environmentVariables>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <profile>
      <id>all-versions</id>
      <properties>
        <pixels.excludedGroups>remote-storage,largest</pixels.excludedGroups>
      </properties>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-failsafe-plugin</artifactId>
            <executions>
              <execution>
                <id>remote-storage</id>
                <goals>
                  <goal>integration-test</goal>
                </goals>
                <configuration>
                  <groups>remote-storage</groups>
                  <!-- So that its warehouse does not replace that of the same engines on local files. -->
                  <workingDirectory>${project.build.directory}/remote-storage</workingDirectory>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>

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

  <dependencies>
    <dependency>
      <groupId>io.pixelsdb.pixels</groupId>
      <artifactId>pixels-format-core</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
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
            <executions>
              <execution>
                <id>hive-2.3-spark-3.5</id>
                <goals>
                  <goal>integration-test</goal>
                </goals>
                <configuration>
                  <groups>every-version</groups>
                  <reportNameSuffix>hive-2.3-spark-3.5</reportNameSuffix>
                  <systemPropertyVariables>
                    <pixels.hive>2.3</pixels.hive>
                    <pixels.spark>3.5</pixels.spark>
                  </systemPropertyVariables>
                </configuration>
              </execution>
              <execution>
                <id>hive-3.1-spark-4.3</id>
                <goals>
                  <goal>integration-test</goal>
                </goals>
                <configuration>
                  <groups>every-version</groups>
                  <reportNameSuffix>hive-3.1-spark-4.3</reportNameSuffix>
                  <systemPropertyVariables>
                    <pixels.hive>3.1</pixels.hive>
                    <pixels.spark>4.3</pixels.spark>
                  </systemPropertyVariables>
                </configuration>
              </execution>
              <execution>
                <id>hive-4.0-spark-3.5</id>
                <goals>
                  <goal>integration-test</goal>
                </goals>
                <configuration>
                  <groups>every-version</groups>
                  <reportNameSuffix>hive-4.0-spark-3.5</reportNameSuffix>
                  <systemPropertyVariables>
                    <pixels.hive>4.0</pixels.hive>
                    <pixels.spark>3.5</pixels.spark>
                  </systemPropertyVariables>
                </configuration>
              </execution>
              <execution>
                <id>hive-4.2-spark-4.1</id>
                <goals>
                  <goal>integration-test</goal>
                </goals>
                <configuration>
                  <groups>every-version</groups>
                  <reportNameSuffix>hive-4.2-spark-4.1</reportNameSuffix>
                  <systemPropertyVariables>
                    <pixels.hive>4.2</pixels.hive>
                    <pixels.spark>4.1</pixels.spark>
                  </systemPropertyVariables>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>

<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.settle</groupId>
    <artifactId>settle-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>settle-dataflow</artifactId>
  <name>Settle dataflow</name>
  <description>The sparse solver and the built-in analyses.</description>

  <dependencies>
    <dependency>
      <groupId>dev.settle</groupId>
      <artifactId>settle-lattice</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.settle</groupId>
      <artifactId>settle-graph</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.eclipse.collections</groupId>
      <artifactId>eclipse-collections-api</artifactId>
    </dependency>
    <dependency>
      <groupId>org.eclipse.collections</groupId>
      <artifactId>eclipse-collections</artifactId>
    </dependency>
    <dependency>
      <groupId>org.jgrapht</groupId>
      <artifactId>jgrapht-core</artifactId>
      <version>${jgrapht.version}</version>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-javadoc-plugin</artifactId>
          <configuration>
            <!-- The solver's parts are public only so that they can use each other. -->
            <excludePackageNames>*.checked,*.control,*.dense,*.engine,*.explain,*.incremental,*.index,*.sparse,*.summary,*.vertex</excludePackageNames>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>

<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.curbcut</groupId>
    <artifactId>curbcut</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>curbcut-report</artifactId>
  <description>The files of a run: results, report, manifest and traces.</description>

  <dependencies>
    <dependency>
      <groupId>io.github.java-diff-utils</groupId>
      <artifactId>java-diff-utils</artifactId>
      <version>4.18</version>
    </dependency>
    <dependency>
      <groupId>org.curbcut</groupId>
      <artifactId>curbcut-core</artifactId>
    </dependency>
    <dependency>
      <groupId>com.samskivert</groupId>
      <artifactId>jmustache</artifactId>
      <version>1.16</version>
    </dependency>
    <dependency>
      <groupId>org.jsoup</groupId>
      <artifactId>jsoup</artifactId>
      <version>1.24.1</version>
    </dependency>
    <dependency>
      <groupId>org.yaml</groupId>
      <artifactId>snakeyaml</artifactId>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.microsoft.playwright</groupId>
      <artifactId>playwright</artifactId>
      <version>1.64.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <!-- For its copy of axe-core, which checks the report. -->
      <groupId>org.curbcut</groupId>
      <artifactId>curbcut-probes</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.curbcut</groupId>
      <artifactId>curbcut-test-support</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>

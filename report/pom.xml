<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.curbcut</groupId>
    <artifactId>curbcut</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>curbcut-report</artifactId>
  <description>The files of a run: results, report, manifest and traces.</description>

  <dependencies>
    <dependency>
      <groupId>org.curbcut</groupId>
      <artifactId>curbcut-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.curbcut</groupId>
      <artifactId>curbcut-test-support</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>

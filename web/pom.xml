<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.curbcut</groupId>
    <artifactId>curbcut</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>curbcut-web</artifactId>
  <description>The web interface and the review queue.</description>

  <dependencies>
    <dependency>
      <groupId>org.curbcut</groupId>
      <artifactId>curbcut-report</artifactId>
    </dependency>
    <dependency>
      <groupId>com.github.ben-manes.caffeine</groupId>
      <artifactId>caffeine</artifactId>
    </dependency>
  </dependencies>
</project>

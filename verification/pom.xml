<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.plumbline</groupId>
    <artifactId>plumbline-parent</artifactId>
    <version>1.0.0</version>
  </parent>
  <artifactId>plumbline-verification</artifactId>
  <name>Plumbline verification</name>
  <description>Derivative and Monte Carlo checks, the audit of core, and the papers' experiments.</description>

  <dependencies>
    <dependency>
      <groupId>org.plumbline</groupId>
      <artifactId>plumbline-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-statistics-distribution</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-statistics-descriptive</artifactId>
    </dependency>
  </dependencies>
</project>

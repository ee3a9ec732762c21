<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.roadrunner</groupId>
    <artifactId>roadrunner-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>spe-executor</artifactId>
  <description>The runtime: the one dependency that an application adds.</description>

  <dependencies>
    <dependency>
      <groupId>dev.roadrunner</groupId>
      <artifactId>alf-api</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <version>1.9.3</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>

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

  <artifactId>alf-api</artifactId>
  <description>What kernels and host programs compile against.</description>

  <dependencies>
    <dependency>
      <groupId>dev.roadrunner</groupId>
      <artifactId>dacs-api</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>

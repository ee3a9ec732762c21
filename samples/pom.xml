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

  <artifactId>samples</artifactId>
  <description>Self-checking programs that use the public API as an outside application would.</description>

  <properties>
    <extra.modules>jdk.incubator.vector</extra.modules>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.roadrunner</groupId>
      <artifactId>spe-executor</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <!-- For blur: CMYK and ICC profiles in JPEG files. ImageIO finds it as a service. -->
      <groupId>com.twelvemonkeys.imageio</groupId>
      <artifactId>imageio-jpeg</artifactId>
      <version>3.15.0</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <!-- For blur: the EXIF orientation of photos. -->
      <groupId>com.drewnoakes</groupId>
      <artifactId>metadata-extractor</artifactId>
      <version>2.22.0</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>

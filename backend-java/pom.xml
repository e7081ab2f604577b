<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.pixexpr</groupId>
    <artifactId>pixexpr-parent</artifactId>
    <version>1.0.0</version>
  </parent>

  <artifactId>pixexpr-backend-java</artifactId>
  <description>The portable backend: lane code as bytecode.</description>

  <properties>
    <!-- The generated loops are written for the optimising compiler. -->
    <test.jit/>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.pixexpr</groupId>
      <artifactId>pixexpr-optimizer</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.pixexpr</groupId>
      <artifactId>pixexpr-interpreter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.pixexpr</groupId>
      <artifactId>pixexpr-frontend</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>

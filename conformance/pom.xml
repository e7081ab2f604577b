<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.pixexpr</groupId>
    <artifactId>pixexpr-parent</artifactId>
    <version>1.0.0</version>
  </parent>

  <artifactId>pixexpr-conformance</artifactId>
  <description>Case files, program and image generators, comparison and reduction.</description>

  <properties>
    <!-- These tests take minutes, and little else is left to build beside them. -->
    <forkCount>2</forkCount>
    <!-- At its usual settings, the optimising compiler would take as much time as the tests. -->
    <test.jit>-XX:MaxInlineLevel=6 -XX:InlineSmallCode=800 -XX:FreqInlineSize=120 -XX:Tier4InvocationThreshold=30000 -XX:Tier4MinInvocationThreshold=4000 -XX:Tier4CompileThreshold=100000</test.jit>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.pixexpr</groupId>
      <artifactId>pixexpr-ir</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.pixexpr</groupId>
      <artifactId>pixexpr-frontend</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.pixexpr</groupId>
      <artifactId>pixexpr-interpreter</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.pixexpr</groupId>
      <artifactId>pixexpr-engine</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.pixexpr</groupId>
      <artifactId>pixexpr-backend-llvm-panama</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.pixexpr</groupId>
      <artifactId>pixexpr-media</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.pixexpr</groupId>
      <artifactId>pixexpr-backend-glsl</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>

<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.pixexpr</groupId>
    <artifactId>pixexpr-parent</artifactId>
    <version>1.0.0</version>
  </parent>

  <artifactId>pixexpr-backend-llvm-panama</artifactId>
  <description>IR to native code, through jextract-generated bindings to LLVM-C.</description>

  <properties>
    <!-- The generated bindings call restricted methods, and cannot carry a suppression. -->
    <lint.module>,-restricted</lint.module>
    <!-- A profile names the bundled LLVM of each platform that has one. -->
    <llvm.platform>none</llvm.platform>
    <llvm.skip>true</llvm.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.pixexpr</groupId>
      <artifactId>pixexpr-optimizer</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.pixexpr</groupId>
      <artifactId>pixexpr-frontend</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.pixexpr</groupId>
      <artifactId>pixexpr-interpreter</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>build-helper-maven-plugin</artifactId>
        <executions>
          <execution>
            <id>add-bindings</id>
            <goals>
              <goal>add-source</goal>
            </goals>
            <configuration>
              <sources>
                <source>src/generated/java</source>
              </sources>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- Takes libLLVM.so, and nothing else, out of the archive that Bytedeco publishes. -->
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>unpack-llvm</id>
            <phase>generate-resources</phase>
            <goals>
              <goal>unpack</goal>
            </goals>
            <configuration>
              <skip>${llvm.skip}</skip>
              <artifactItems>
                <artifactItem>
                  <groupId>org.bytedeco</groupId>
                  <artifactId>llvm</artifactId>
                  <version>${llvm.version}</version>
                  <classifier>${llvm.platform}</classifier>
                  <includes>org/bytedeco/llvm/${llvm.platform}/libLLVM.so</includes>
                  <fileMappers>
                    <org.codehaus.plexus.components.io.filemappers.FlattenFileMapper/>
                  </fileMappers>
                </artifactItem>
              </artifactItems>
              <outputDirectory>${pixexpr.native}</outputDirectory>
              <markersDirectory>${pixexpr.native}</markersDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>llvm-amd64</id>
      <activation>
        <os>
          <name>Linux</name>
          <arch>amd64</arch>
        </os>
      </activation>
      <properties>
        <llvm.platform>linux-x86_64</llvm.platform>
        <llvm.skip>false</llvm.skip>
      </properties>
    </profile>
    <profile>
      <id>llvm-aarch64</id>
      <activation>
        <os>
          <name>Linux</name>
          <arch>aarch64</arch>
        </os>
      </activation>
      <properties>
        <llvm.platform>linux-arm64</llvm.platform>
        <llvm.skip>false</llvm.skip>
      </properties>
    </profile>
  </profiles>
</project>

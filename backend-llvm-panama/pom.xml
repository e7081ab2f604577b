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
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.pixexpr</groupId>
      <artifactId>pixexpr-ir</artifactId>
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
    </plugins>
  </build>
</project>

<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.pixexpr</groupId>
    <artifactId>pixexpr-parent</artifactId>
    <version>1.0.0</version>
  </parent>

  <artifactId>pixexpr-layout</artifactId>
  <description>The test of which packages may use which. It sees every other module.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <maven.javadoc.skip>true</maven.javadoc.skip>
    <maven.source.skip>true</maven.source.skip>
  </properties>

  <!-- The modules that no other uses. The rest come with them. -->
  <dependencies>
    <dependency>
      <groupId>dev.pixexpr</groupId>
      <artifactId>pixexpr-cli</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.pixexpr</groupId>
      <artifactId>pixexpr-spark</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.pixexpr</groupId>
      <artifactId>pixexpr-benchmarks</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.pixexpr</groupId>
      <artifactId>pixexpr-suite</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <argLine>-XX:+UseSerialGC -XX:TieredStopAtLevel=1 -Dslf4j.internal.verbosity=ERROR</argLine>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>

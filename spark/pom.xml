<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.pixexpr</groupId>
    <artifactId>pixexpr-parent</artifactId>
    <version>1.0.0</version>
  </parent>

  <artifactId>pixexpr-spark</artifactId>
  <description>A function for DataFrames and SQL, and the folder command as a job, on Apache Spark.</description>

  <properties>
    <spark.version>4.2.0</spark.version>
    <!-- That of the executors: linux-x86_64 or linux-arm64. -->
    <spark.platform>linux-x86_64</spark.platform>
    <!-- Spark's jars name annotations and files that they do not bring. -->
    <lint.module>,-classfile,-path</lint.module>
    <maven.javadoc.skip>true</maven.javadoc.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.13</artifactId>
      <version>${spark.version}</version>
      <scope>provided</scope>
    </dependency>
    <!-- For the options and the messages of `run`. -->
    <dependency>
      <groupId>dev.pixexpr</groupId>
      <artifactId>pixexpr-cli</artifactId>
      <exclusions>
        <exclusion>
          <groupId>dev.pixexpr</groupId>
          <artifactId>pixexpr-backend-glsl</artifactId>
        </exclusion>
        <exclusion>
          <groupId>dev.pixexpr</groupId>
          <artifactId>pixexpr-vapoursynth</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <argLine>--enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow -XX:+UseSerialGC -XX:TieredStopAtLevel=1</argLine>
          <environmentVariables>
            <SPARK_LOCAL_IP>127.0.0.1</SPARK_LOCAL_IP>
          </environmentVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- What spark/run builds: the job's jar, and Spark's own jars beside it. -->
    <profile>
      <id>spark</id>
      <dependencies>
        <dependency>
          <groupId>org.bytedeco</groupId>
          <artifactId>llvm</artifactId>
          <version>${llvm.version}</version>
          <classifier>${spark.platform}</classifier>
          <scope>runtime</scope>
          <exclusions>
            <exclusion>
              <groupId>*</groupId>
              <artifactId>*</artifactId>
            </exclusion>
          </exclusions>
        </dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-shade-plugin</artifactId>
            <version>3.6.2</version>
            <executions>
              <execution>
                <goals>
                  <goal>shade</goal>
                </goals>
                <configuration>
                  <outputFile>${project.build.directory}/pixexpr-spark-job.jar</outputFile>
                  <createDependencyReducedPom>false</createDependencyReducedPom>
                  <artifactSet>
                    <!-- Spark has these, and its copies would come first. -->
                    <excludes>
                      <exclude>com.github.luben:zstd-jni</exclude>
                      <exclude>org.tukaani:xz</exclude>
                      <exclude>com.google.code.gson:gson</exclude>
                      <exclude>com.google.errorprone:*</exclude>
                    </excludes>
                  </artifactSet>
                  <filters>
                    <filter>
                      <artifact>org.bytedeco:llvm</artifact>
                      <includes>
                        <include>**/libLLVM.so</include>
                      </includes>
                    </filter>
                    <filter>
                      <artifact>*:*</artifact>
                      <excludes>
                        <exclude>**/module-info.class</exclude>
                        <exclude>META-INF/MANIFEST.MF</exclude>
                      </excludes>
                    </filter>
                  </filters>
                  <transformers>
                    <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
                    <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                      <mainClass>dev.pixexpr.spark.Main</mainClass>
                    </transformer>
                  </transformers>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-dependency-plugin</artifactId>
            <executions>
              <execution>
                <phase>package</phase>
                <goals>
                  <goal>build-classpath</goal>
                </goals>
                <configuration>
                  <includeScope>compile</includeScope>
                  <excludeGroupIds>dev.pixexpr,info.picocli,com.twelvemonkeys,de.siegmar,me.tongfei</excludeGroupIds>
                  <outputFile>${project.build.directory}/spark.classpath</outputFile>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
        <resources>
          <resource>
            <directory>${pixexpr.root}/cli/src/dist/licenses</directory>
            <targetPath>META-INF/licenses</targetPath>
          </resource>
        </resources>
      </build>
    </profile>
  </profiles>
</project>

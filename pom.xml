<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>dev.pixexpr</groupId>
  <artifactId>pixexpr-parent</artifactId>
  <version>1.0.0</version>
  <packaging>pom</packaging>

  <description>A compiler and runtime for pixel expressions, with the same bits on every backend.</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0</url>
    </license>
  </licenses>

  <modules>
    <module>ir</module>
    <module>frontend</module>
    <module>interpreter</module>
    <module>backend-llvm-panama</module>
    <module>backend-glsl</module>
    <module>engine</module>
    <module>conformance</module>
    <module>cli</module>
    <module>benchmarks</module>
  </modules>

  <properties>
    <maven.compiler.release>25</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <project.build.outputTimestamp>2026-01-01T00:00:00Z</project.build.outputTimestamp>
    <pixexpr.root>${maven.multiModuleProjectDirectory}</pixexpr.root>
    <!-- Where the bundled libLLVM.so is unpacked. -->
    <pixexpr.native>${pixexpr.root}/backend-llvm-panama/target/native</pixexpr.native>
    <jmh.version>1.37</jmh.version>
    <twelvemonkeys.version>3.15.0</twelvemonkeys.version>
    <!-- A module's own additions to -Xlint, each with a leading comma. -->
    <lint.module/>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.pixexpr</groupId>
        <artifactId>pixexpr-ir</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.pixexpr</groupId>
        <artifactId>pixexpr-frontend</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.pixexpr</groupId>
        <artifactId>pixexpr-interpreter</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.pixexpr</groupId>
        <artifactId>pixexpr-backend-llvm-panama</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.pixexpr</groupId>
        <artifactId>pixexpr-backend-glsl</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.pixexpr</groupId>
        <artifactId>pixexpr-engine</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.pixexpr</groupId>
        <artifactId>pixexpr-conformance</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.pixexpr</groupId>
        <artifactId>pixexpr-cli</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>info.picocli</groupId>
        <artifactId>picocli</artifactId>
        <version>4.7.7</version>
      </dependency>
      <dependency>
        <groupId>com.google.code.gson</groupId>
        <artifactId>gson</artifactId>
        <version>2.15.0</version>
      </dependency>
      <dependency>
        <groupId>com.twelvemonkeys.imageio</groupId>
        <artifactId>imageio-tiff</artifactId>
        <version>${twelvemonkeys.version}</version>
      </dependency>
      <dependency>
        <groupId>com.twelvemonkeys.imageio</groupId>
        <artifactId>imageio-jpeg</artifactId>
        <version>${twelvemonkeys.version}</version>
      </dependency>
      <dependency>
        <groupId>me.tongfei</groupId>
        <artifactId>progressbar</artifactId>
        <version>0.10.2</version>
      </dependency>
      <dependency>
        <groupId>org.openjdk.jmh</groupId>
        <artifactId>jmh-core</artifactId>
        <version>${jmh.version}</version>
      </dependency>
      <dependency>
        <groupId>org.junit</groupId>
        <artifactId>junit-bom</artifactId>
        <version>5.14.5</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.1</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <version>3.27.7</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <version>1.9.3</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-clean-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.16.0</version>
          <executions>
            <execution>
              <id>default-testCompile</id>
              <configuration>
                <useModulePath>false</useModulePath>
              </configuration>
            </execution>
          </executions>
        </plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <version>3.5.6</version>
          <configuration>
            <useModulePath>false</useModulePath>
            <argLine>--enable-native-access=ALL-UNNAMED -XX:+UseSerialGC</argLine>
            <systemPropertyVariables>
              <pixexpr.root>${pixexpr.root}</pixexpr.root>
              <pixexpr.llvm.bundled>${pixexpr.native}/libLLVM.so</pixexpr.llvm.bundled>
              <pixexpr.glsl.validate>true</pixexpr.glsl.validate>
              <org.lwjgl.system.memoryBackend>ffm</org.lwjgl.system.memoryBackend>
            </systemPropertyVariables>
            <properties>
              <!-- No database: a run of the properties depends on their seeds alone, not on an earlier run. -->
              <configurationParameters>
                jqwik.database =
                jqwik.reporting.onlyfailures = true
              </configurationParameters>
            </properties>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.5.1</version>
          <configuration>
            <archive>
              <manifest>
                <addDefaultImplementationEntries>true</addDefaultImplementationEntries>
              </manifest>
            </archive>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-dependency-plugin</artifactId>
          <version>3.11.0</version>
        </plugin>
        <plugin>
          <groupId>org.codehaus.mojo</groupId>
          <artifactId>build-helper-maven-plugin</artifactId>
          <version>3.6.1</version>
        </plugin>
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
          <configuration>
            <java>
              <includes>
                <include>src/main/java/**/*.java</include>
                <include>src/test/java/**/*.java</include>
              </includes>
              <palantirJavaFormat>
                <version>2.103.0</version>
              </palantirJavaFormat>
            </java>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>

  <profiles>
    <!-- Format, lint and nullness. ./test turns this on; a user's first build does without it. -->
    <profile>
      <id>checks</id>
      <properties>
        <!--
          module: a qualified export names modules that are built later.
          exports: it would have JSpecify required transitively, and so by every user's build.
        -->
        <lint>-Xlint:all,-module,-exports${lint.module}</lint>
        <!--
          The checks that are wrong for a compiler:
            ReferenceEquality     IR nodes are interned, and identity is their equality.
            EnumOrdinal           ops index tables and bit sets.
            ArrayRecordComponent  records carry samples and tables, which must not be boxed or copied.
            IntLongMath           offsets within a row are ints by construction.
            BadInstanceof         `x instanceof T t` tests for null and names the value in one step.
            MissingSummary        a tag alone may say all there is to say.
        -->
        <errorprone>-Xplugin:ErrorProne -XepExcludedPaths:.*/(src/generated|generated-sources)/.* -Xep:ReferenceEquality:OFF -Xep:EnumOrdinal:OFF -Xep:ArrayRecordComponent:OFF -Xep:IntLongMath:OFF -Xep:BadInstanceof:OFF -Xep:MissingSummary:OFF -XepOpt:NullAway:AnnotatedPackages=dev.pixexpr -XepOpt:NullAway:JSpecifyMode=true</errorprone>
      </properties>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <compilerArgs>
                <arg>${lint}</arg>
                <arg>-Werror</arg>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
              </compilerArgs>
              <annotationProcessorPaths>
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>2.53.0</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>0.14.4</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${errorprone} -Xep:NullAway:ERROR</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${errorprone} -Xep:NullAway:OFF</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <executions>
              <execution>
                <phase>validate</phase>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- The library jars' sources and Javadoc, and the archive cli/target/pixexpr-VERSION.tar.gz. -->
    <profile>
      <id>release</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-source-plugin</artifactId>
            <version>3.4.0</version>
            <executions>
              <execution>
                <goals>
                  <goal>jar-no-fork</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-javadoc-plugin</artifactId>
            <version>3.12.0</version>
            <configuration>
              <doclint>all,-missing</doclint>
              <quiet>true</quiet>
              <detectOfflineLinks>false</detectOfflineLinks>
              <additionalJOptions>
                <additionalJOption>-J-XX:TieredStopAtLevel=1</additionalJOption>
              </additionalJOptions>
              <additionalOptions>--no-fonts</additionalOptions>
            </configuration>
            <executions>
              <execution>
                <goals>
                  <goal>jar</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- What ./pixexpr builds, in a folder of its own. -->
    <profile>
      <id>launcher</id>
      <properties>
        <pixexpr.native>${pixexpr.root}/.build/native</pixexpr.native>
      </properties>
      <build>
        <directory>${pixexpr.root}/.build/modules/${project.artifactId}</directory>
      </build>
    </profile>
  </profiles>
</project>

<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>org.curbcut</groupId>
  <artifactId>curbcut</artifactId>
  <version>0.2.0</version>
  <packaging>pom</packaging>
  <name>Curbcut</name>
  <description>Audits web pages against WCAG and measures how well it does.</description>

  <modules>
    <module>test-support</module>
    <module>core</module>
    <module>dispatcher</module>
    <module>worker-node</module>
    <module>scorer</module>
    <module>report</module>
    <module>cli</module>
  </modules>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <!-- The launcher builds elsewhere, so that its unchecked classes never satisfy ./check. -->
    <build.folder>target</build.folder>
    <maven.compiler.failOnWarning>true</maven.compiler.failOnWarning>

    <quarkus.version>3.33.2</quarkus.version>
    <errorprone.version>2.42.0</errorprone.version>
    <nullaway.version>0.14.4</nullaway.version>
    <!-- The formatter breaks long strings, which Error Prone would have as text blocks. -->
    <errorprone.options>-Xplugin:ErrorProne -Xep:StringConcatToTextBlock:OFF</errorprone.options>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>io.quarkus</groupId>
        <artifactId>quarkus-bom</artifactId>
        <version>${quarkus.version}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <dependency>
        <groupId>org.curbcut</groupId>
        <artifactId>curbcut-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>org.curbcut</groupId>
        <artifactId>curbcut-dispatcher</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>org.curbcut</groupId>
        <artifactId>curbcut-worker-node</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>org.curbcut</groupId>
        <artifactId>curbcut-scorer</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>org.curbcut</groupId>
        <artifactId>curbcut-report</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>org.curbcut</groupId>
        <artifactId>curbcut-test-support</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>org.apache.commons</groupId>
        <artifactId>commons-csv</artifactId>
        <version>1.14.1</version>
      </dependency>
      <dependency>
        <groupId>org.assertj</groupId>
        <artifactId>assertj-core</artifactId>
        <version>3.27.7</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <directory>${project.basedir}/${build.folder}</directory>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.14.1</version>
        <configuration>
          <parameters>true</parameters>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.5.4</version>
        <configuration>
          <argLine>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Djava.awt.headless=true</argLine>
          <!-- Tests spend much of their time waiting for other processes. -->
          <forkCount>2</forkCount>
          <failIfNoSpecifiedTests>false</failIfNoSpecifiedTests>
          <systemPropertyVariables>
            <curbcut.checkout>${maven.multiModuleProjectDirectory}</curbcut.checkout>
          </systemPropertyVariables>
        </configuration>
      </plugin>
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <version>3.11.0</version>
        <configuration>
          <java>
            <googleJavaFormat>
              <version>1.28.0</version>
              <reflowLongStrings>true</reflowLongStrings>
            </googleJavaFormat>
          </java>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- Error Prone on all code and NullAway on source. -Dquick leaves both out. -->
      <id>lint</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <annotationProcessorPaths>
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>${errorprone.version}</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>${nullaway.version}</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs>
                    <arg>-XDcompilePolicy=simple</arg>
                    <arg>--should-stop=ifError=FLOW</arg>
                    <arg>${errorprone.options} -Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=org.curbcut -XepOpt:NullAway:ExcludedFieldAnnotations=picocli.CommandLine.Mixin,picocli.CommandLine.Spec,picocli.CommandLine.Parameters</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs>
                    <arg>-XDcompilePolicy=simple</arg>
                    <arg>--should-stop=ifError=FLOW</arg>
                    <arg>${errorprone.options} -Xep:NullAway:OFF</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>

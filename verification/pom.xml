<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.plumbline</groupId>
    <artifactId>plumbline-parent</artifactId>
    <version>2.0.0</version>
  </parent>
  <artifactId>plumbline-verification</artifactId>
  <name>Plumbline verification</name>
  <description>Derivative and Monte Carlo checks, the audit of core, and the papers' experiments.</description>

  <dependencies>
    <dependency>
      <groupId>org.plumbline</groupId>
      <artifactId>plumbline-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ejml</groupId>
      <artifactId>ejml-ddense</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-statistics-distribution</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-statistics-descriptive</artifactId>
    </dependency>
  </dependencies>

  <profiles>
    <!-- Mutates core and runs this module's properties against it. See docs/audit.md. -->
    <profile>
      <id>mutation</id>
      <properties>
        <!-- The noise term and its gradient, the activations and the penalties. -->
        <mutation.classes>org.plumbline.core.pass.Noise*,org.plumbline.core.pass.FusedSweep,org.plumbline.core.network.Activation*,org.plumbline.core.objective.Penalty*</mutation.classes>
        <mutation.threads>1</mutation.threads>
      </properties>
      <build>
        <plugins>
          <plugin>
            <groupId>org.pitest</groupId>
            <artifactId>pitest-maven</artifactId>
            <version>1.22.1</version>
            <dependencies>
              <dependency>
                <groupId>org.pitest</groupId>
                <artifactId>pitest-junit5-plugin</artifactId>
                <version>1.2.3</version>
              </dependency>
            </dependencies>
            <executions>
              <execution>
                <phase>test-compile</phase>
                <goals>
                  <goal>mutationCoverage</goal>
                </goals>
              </execution>
            </executions>
            <configuration>
              <crossModule>true</crossModule>
              <targetClasses>${mutation.classes}</targetClasses>
              <targetTests>org.plumbline.verification.audit.checks.*Properties</targetTests>
              <excludedGroups>slow</excludedGroups>
              <threads>${mutation.threads}</threads>
              <mutationThreshold>90</mutationThreshold>
              <!-- Vector code is slow while the JIT recompiles a mutant; that must not count as a kill. -->
              <timeoutConstant>15000</timeoutConstant>
              <timeoutFactor>2</timeoutFactor>
              <jvmArgs>
                <jvmArg>-Xmx1g</jvmArg>
                <!-- Without it, only processors with 8 lanes would reach the largest tiles. -->
                <jvmArg>-Dplumbline.largeTiles=true</jvmArg>
                <jvmArg>-Djqwik.database=</jvmArg>
                <jvmArg>-Djqwik.shrinking.default=OFF</jvmArg>
                <jvmArg>-Djqwik.reporting.onlyfailures=true</jvmArg>
              </jvmArgs>
              <outputFormats>HTML,CSV</outputFormats>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>

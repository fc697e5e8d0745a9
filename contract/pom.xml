<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.duewheel</groupId>
    <artifactId>duewheel-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>duewheel-contract</artifactId>
  <description>One suite of tests that every store must pass. -Dstores=sqlite,redis picks some.</description>

  <dependencies>
    <dependency>
      <groupId>io.duewheel</groupId>
      <artifactId>duewheel-core</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.duewheel</groupId>
      <artifactId>duewheel-store-jdbc</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.duewheel</groupId>
      <artifactId>duewheel-store-redis</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.duewheel</groupId>
      <artifactId>duewheel-test-servers</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.xerial</groupId>
      <artifactId>sqlite-jdbc</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.postgresql</groupId>
      <artifactId>postgresql</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.mariadb.jdbc</groupId>
      <artifactId>mariadb-java-client</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>

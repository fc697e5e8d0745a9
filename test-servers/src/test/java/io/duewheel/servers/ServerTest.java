package io.duewheel.servers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ServerTest {
  @ParameterizedTest
  @EnumSource(names = {"POSTGRES", "MARIADB", "MYSQL"})
  void committedDataSurvivesAKillAndStaysInItsDatabase(Store store) throws SQLException {
    store.assumeInstalled();
    try (Server server = store.start()) {
      String url = server.jdbcUrl(server.newDatabase());
      execute(url, "CREATE TABLE kept (id INT)");

      server.kill();
      assertThatThrownBy(() -> execute(url, "SELECT 1")).isInstanceOf(SQLException.class);
      server.restart();

      execute(url, "SELECT id FROM kept");
      String other = server.jdbcUrl(server.newDatabase());
      assertThatThrownBy(() -> execute(other, "SELECT id FROM kept")).hasMessageContaining("kept");
    }
  }

  @Test
  void redisKeepsItsDataOverARestartAndEndsOnClose() throws IOException {
    Store.REDIS.assumeInstalled();
    long pid;
    try (Server server = Store.REDIS.start()) {
      assertThat(ask(server.port(), "INCR runs")).isEqualTo(":1");
      server.restart();
      assertThat(ask(server.port(), "INCR runs")).isEqualTo(":2");
      pid = server.pid();
    }
    assertThat(ProcessHandle.of(pid)).isEmpty();
  }

  @Test
  void aRefusedOptionIsReportedInTheServersWords() {
    Store.REDIS.assumeInstalled();
    assertThatThrownBy(() -> Store.REDIS.start("--appendfsync", "sometimes"))
        .hasMessageContaining("everysec, always, no");
  }

  @Test
  void aKilledJvmLeavesNoServerAndNoData() throws IOException {
    Store.REDIS.assumeInstalled();
    Process owner =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                Owner.class.getName())
            .start();
    int port = Integer.parseInt(owner.inputReader().readLine());
    Path data = Path.of(owner.inputReader().readLine().substring("sqlite:".length())).getParent();
    assertThat(ask(port, "PING")).isEqualTo("+PONG");
    assertThat(data).exists();

    owner.destroyForcibly();

    await().untilAsserted(() -> assertThat(data).doesNotExist());
    await()
        .untilAsserted(
            () -> assertThatThrownBy(() -> ask(port, "PING")).isInstanceOf(IOException.class));
  }

  /** Starts servers and never closes them. */
  static final class Owner {
    public static void main(String[] args) throws IOException {
      System.out.println(Store.REDIS.start().port());
      System.out.println(Store.SQLITE.start().newDatabase());
      System.in.readAllBytes();
    }

    private Owner() {}
  }

  private static void execute(String jdbcUrl, String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection(jdbcUrl);
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  private static String ask(int port, String command) throws IOException {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      socket.getOutputStream().write((command + "\r\nQUIT\r\n").getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8)
          .lines()
          .findFirst()
          .orElse("");
    }
  }
}

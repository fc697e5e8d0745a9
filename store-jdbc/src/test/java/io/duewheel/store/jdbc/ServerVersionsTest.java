package io.duewheel.store.jdbc;

import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.duewheel.StoreException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ServerVersionsTest {
  @ParameterizedTest
  @CsvSource({
    "MySQL 5.7.44-log,8.0",
    "MariaDB 10.5.27-MariaDB,10.6",
    "MySQL 5.5.5-10.4.1-MariaDB,10.6",
    "PostgreSQL 11.22,12.0"
  })
  void namesTheVersionToUpgradeTo(String server, String least) {
    assertThatThrownBy(() -> ServerVersions.check("db", server))
        .isInstanceOf(StoreException.class)
        .hasMessageContaining("upgrade it to " + least);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "MySQL 8.0.1",
        "MariaDB 10.11.6-MariaDB",
        "MySQL 5.5.5-10.6.0-MariaDB",
        "MariaDB 11.0.2",
        "PostgreSQL 18beta1"
      })
  void acceptsAServerThatIsNewEnough(String server) {
    assertThatNoException().isThrownBy(() -> ServerVersions.check("db", server));
  }
}

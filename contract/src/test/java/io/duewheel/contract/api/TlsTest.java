package io.duewheel.contract.api;

import static io.duewheel.servers.Store.MARIADB;
import static io.duewheel.servers.Store.MYSQL;
import static io.duewheel.servers.Store.POSTGRES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.duewheel.Duewheel;
import io.duewheel.StoreException;
import io.duewheel.contract.harness.OnEveryStore;
import io.duewheel.contract.harness.Sandbox;
import io.duewheel.contract.harness.SandboxTest;
import io.duewheel.servers.Store;
import java.sql.SQLException;

class TlsTest extends SandboxTest {
  /** MySQL makes itself a certificate. The others have none. */
  @Override
  protected Sandbox newSandbox(Store kind) {
    return switch (kind) {
      case MYSQL -> Sandbox.onOwnServer(kind);
      case MARIADB -> Sandbox.onOwnServer(kind, "--skip-ssl");
      default -> Sandbox.onSharedServer(kind);
    };
  }

  @OnEveryStore(only = {POSTGRES, MARIADB})
  void aUrlThatRequiresTlsNeverFallsBackToPlainText() {
    assertThat(opens("")).isTrue();
    assertThatExceptionOfType(StoreException.class)
        .isThrownBy(() -> opens("?sslmode=require"))
        .withMessageMatching("(?i).*ssl.*");
  }

  @OnEveryStore(only = MYSQL)
  void tlsIsUsedWhereItIsOfferedAndVerifiedWhereThatIsAsked() throws SQLException {
    sandbox.sql().execute("SET GLOBAL require_secure_transport = ON");

    assertThat(opens("")).isTrue();
    assertThat(opens("?ssl-mode=REQUIRED")).isTrue();
    assertThatExceptionOfType(StoreException.class).isThrownBy(() -> opens("?ssl-mode=DISABLED"));
    assertThatExceptionOfType(StoreException.class)
        .isThrownBy(() -> opens("?ssl-mode=VERIFY_IDENTITY"));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> opens("?sslmode=requried"))
        .withMessageContaining("sslmode");
  }

  private boolean opens(String query) {
    try (Duewheel jobs = Duewheel.open(sandbox.url() + query)) {
      return jobs.enqueue(NOTE.job("")).created();
    }
  }
}

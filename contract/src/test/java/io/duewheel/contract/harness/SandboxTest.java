package io.duewheel.contract.harness;

import io.duewheel.JobType;
import io.duewheel.servers.Store;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** The base of tests that start from an empty database. */
public abstract class SandboxTest {
  protected static final JobType<String> NOTE = JobType.of("note", String.class);
  protected static final JobType<String> MEMO = JobType.of("memo", String.class);
  protected static final Duration HOUR = Duration.ofHours(1);
  protected static final Duration LEASE = Duration.ofSeconds(1);

  protected Sandbox sandbox;

  @BeforeEach
  final void createSandbox(Store kind) {
    sandbox = newSandbox(kind);
  }

  protected Sandbox newSandbox(Store kind) {
    return Sandbox.onSharedServer(kind);
  }

  @AfterEach
  final void closeSandbox() throws Exception {
    if (sandbox != null) {
      sandbox.close();
    }
  }
}

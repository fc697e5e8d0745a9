package io.duewheel.cli;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test commands on an SQLite file that does not exist yet. */
abstract class ScratchStoreTest {
  @TempDir Path folder;
  InProcess cli;

  @BeforeEach
  final void pickAStore() {
    cli = new InProcess("sqlite:" + folder.resolve("jobs.db"));
  }
}

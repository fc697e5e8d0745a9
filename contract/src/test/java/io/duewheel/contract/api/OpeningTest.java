package io.duewheel.contract.api;

import static io.duewheel.contract.harness.Together.together;
import static io.duewheel.servers.Store.MARIADB;
import static io.duewheel.servers.Store.MYSQL;
import static io.duewheel.servers.Store.REDIS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.duewheel.Duewheel;
import io.duewheel.DuewheelBuilder;
import io.duewheel.Enqueued;
import io.duewheel.Job;
import io.duewheel.JobQuery;
import io.duewheel.JobState;
import io.duewheel.Outcome;
import io.duewheel.StoreException;
import io.duewheel.contract.harness.OnEveryStore;
import io.duewheel.contract.harness.SandboxTest;
import io.duewheel.store.StoreUrl;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;

class OpeningTest extends SandboxTest {
  @OnEveryStore
  void storesWithDifferentPrefixesShareNothing() {
    Duewheel first = sandbox.open();
    Duewheel second = sandbox.open(Duewheel.builder().prefix(sandbox.prefix() + "_second"));
    String id = first.enqueue(NOTE.job("").key("k")).id();

    assertThat(second.find(id)).isEmpty();
    assertThat(second.enqueue(NOTE.job("").key("k")).created()).isTrue();
    second.worker().handle(NOTE, job -> {}).start().drain(HOUR);
    assertThat(first.stream(JobQuery.all()).map(Job::state)).containsExactly(JobState.READY);
  }

  @OnEveryStore
  void theLongestPrefixWorks() {
    Duewheel jobs =
        sandbox.open(
            Duewheel.builder().prefix((sandbox.prefix() + "_".repeat(40)).substring(0, 40)));

    assertThat(jobs.cancel(jobs.enqueue(NOTE.job("")).id())).isEqualTo(Outcome.CANCELLED);
  }

  @OnEveryStore
  void aMissingStoreIsNotCreatedUnlessThatIsAllowed() throws SQLException {
    DuewheelBuilder onlyExisting = Duewheel.builder().createIfMissing(false);

    assertThatExceptionOfType(StoreException.class)
        .isThrownBy(() -> sandbox.open(onlyExisting))
        .withMessageContaining("there is no store");
    switch (sandbox.kind()) {
      case SQLITE -> assertThat(Path.of(StoreUrl.parse(sandbox.url()).path())).doesNotExist();
      case REDIS -> assertThat(sandbox.redis().keys("{" + sandbox.prefix() + "}*")).isEmpty();
      case POSTGRES, MARIADB, MYSQL -> assertThat(sandbox.sql().tables()).isEmpty();
    }

    sandbox.open();
    assertThat(sandbox.open(onlyExisting).stats()).isEmpty();
  }

  @OnEveryStore
  void instancesThatOpenAnEmptyDatabaseTogetherShareOneStore() throws Exception {
    List<Enqueued> answers = together(10, racer -> sandbox.open().enqueue(NOTE.job("").key("k")));

    assertThat(answers).filteredOn(Enqueued::created).hasSize(1);
  }

  @OnEveryStore
  void aFormatNewerThanTheCodeIsRefused() throws SQLException {
    int newer = sandbox.open().info().format() + 1;
    if (sandbox.kind() == REDIS) {
      sandbox.redis().set("{" + sandbox.prefix() + "}:format", Integer.toString(newer));
    } else {
      sandbox.sql().execute("INSERT INTO duewheel_schema (version) VALUES (" + newer + ")");
    }

    assertThatExceptionOfType(StoreException.class)
        .isThrownBy(sandbox::open)
        .withMessageContainingAll("format " + newer, "upgrade");
  }

  @OnEveryStore(only = {MARIADB, MYSQL})
  void aPasswordIsNeverShown() {
    String password = StoreUrl.parse(sandbox.url()).password();

    assertThat(sandbox.open().info().toString()).doesNotContain(password);
    assertThatExceptionOfType(StoreException.class)
        .isThrownBy(() -> Duewheel.open(sandbox.url().replace(password, "mistyped-secret")))
        .withMessageNotContaining("mistyped-secret")
        .matches(failure -> !failure.isTemporary(), "is not temporary");
  }
}

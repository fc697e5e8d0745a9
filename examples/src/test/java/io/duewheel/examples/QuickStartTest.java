package io.duewheel.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.duewheel.Duewheel;
import io.duewheel.Job;
import io.duewheel.JobQuery;
import io.duewheel.JobState;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class QuickStartTest {
  @Test
  void onlyTheUnpaidOrdersJobRuns(@TempDir Path folder) {
    String url = "sqlite:" + folder.resolve("shop.db");

    QuickStart.main(new String[] {url});

    try (Duewheel jobs = Duewheel.open(url)) {
      assertThat(jobs.list(JobQuery.all()).jobs())
          .extracting(Job::key, Job::state)
          .containsExactly(tuple("10086", JobState.SUCCEEDED), tuple("10087", JobState.CANCELLED));
    }
  }
}

package io.duewheel.internal.worker;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ThreadsTest {
  @Test
  void handlersGetVirtualThreadsWhereTheJvmHasThem() {
    Thread thread = Threads.forHandlers().newThread(() -> {});

    assertThat(thread.getName()).isEqualTo("duewheel-handler-1");
    assertThat(thread.getClass().getName().equals("java.lang.VirtualThread"))
        .isEqualTo(Runtime.version().feature() >= 21);
  }
}

package io.duewheel.bench.adapter;

import java.io.Serializable;

/** A job as Redisson stores it. Redisson loads this class anew, so it sees only public members. */
public final class RedissonTask implements Runnable, Serializable {
  private static final long serialVersionUID = 1;

  private final int n;
  private final long due;
  private final String pad;

  RedissonTask(Payload payload) {
    n = payload.n();
    due = payload.due();
    pad = payload.pad();
  }

  @Override
  public void run() {
    RedissonAdapter.handle(new Payload(n, due, pad));
  }
}

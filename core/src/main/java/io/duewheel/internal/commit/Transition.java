package io.duewheel.internal.commit;

/**
 * One decision. It may run many times, so it has no effect other than through its draft, and it
 * must recognize its own earlier commit, whose reply may have been lost.
 */
@FunctionalInterface
public interface Transition<R> {

  R apply(Draft draft);

  /** Roughly how many bytes it moves, to keep a batch within memory and packet limits. */
  default int bytes() {
    return 0;
  }

  static <R> Transition<R> sized(int bytes, Transition<R> transition) {
    return new Transition<>() {
      @Override
      public R apply(Draft draft) {
        return transition.apply(draft);
      }

      @Override
      public int bytes() {
        return bytes;
      }
    };
  }
}

package io.duewheel.internal.lifecycle;

import io.duewheel.Retention;
import io.duewheel.internal.codec.Micros;
import io.duewheel.internal.codec.StoredJson;
import io.duewheel.internal.commit.Draft;
import io.duewheel.internal.limit.Rules;
import io.duewheel.store.Commit.RecordWrite;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The store's retention, remembered for a moment so that most settles need not read it. */
public final class RetentionSetting {
  private record Stored(long keepFor, @Nullable Integer newestPerQueue) {}

  private record Remembered(Retention retention, long readAtNanos) {}

  private static final String NAME = "retention";
  private static final long REMEMBER_NANOS = TimeUnit.SECONDS.toNanos(1);

  private final Retention storeDefault;
  private volatile @Nullable Remembered remembered;

  public RetentionSetting(Retention storeDefault) {
    this.storeDefault = storeDefault;
  }

  public Retention read(Draft draft) {
    String text = draft.record(NAME);
    Retention retention = storeDefault;
    if (text != null) {
      Stored stored = StoredJson.read(text, Stored.class);
      retention = new Retention(Micros.toDuration(stored.keepFor()), stored.newestPerQueue());
    }
    remembered = new Remembered(retention, System.nanoTime());
    return retention;
  }

  public static Retention write(Draft draft, Retention retention) {
    Stored stored = new Stored(Micros.of(retention.keepFor()), retention.newestPerQueue());
    draft.write(NAME, StoredJson.toText(stored), RecordWrite.NEVER);
    Rules.announceChange(draft);
    return retention;
  }

  public void forget() {
    remembered = null;
  }

  boolean keepsHistory(Draft draft) {
    Remembered last = remembered;
    boolean recent = last != null && System.nanoTime() - last.readAtNanos() < REMEMBER_NANOS;
    return !(last != null && recent ? last.retention() : read(draft)).keepFor().isZero();
  }
}

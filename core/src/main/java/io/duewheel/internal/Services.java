package io.duewheel.internal;

import io.duewheel.internal.codec.Ids;
import io.duewheel.internal.codec.Payloads;
import io.duewheel.internal.commit.Committer;
import io.duewheel.internal.lifecycle.Chores;
import io.duewheel.internal.lifecycle.Lifecycle;
import io.duewheel.internal.lifecycle.RetentionSetting;
import io.duewheel.internal.query.Shelves;
import io.duewheel.store.Store;

/** The parts of the engine that work on one open store, shared by its callers and its workers. */
public record Services(
    Store store,
    Shelves shelves,
    Committer committer,
    Lifecycle lifecycle,
    Chores chores,
    Ids ids,
    RetentionSetting retention,
    Payloads payloads,
    LocalHints hints) {

  static Services on(Store store, Payloads payloads) {
    LocalHints hints = new LocalHints(store::roughTime);
    RetentionSetting retention = new RetentionSetting(store.defaultRetention());
    Committer committer = new Committer(store, hints::announce);
    Lifecycle lifecycle = new Lifecycle(retention);
    return new Services(
        store,
        new Shelves(store),
        committer,
        lifecycle,
        new Chores(lifecycle, committer),
        new Ids(store::roughTime),
        retention,
        payloads,
        hints);
  }
}

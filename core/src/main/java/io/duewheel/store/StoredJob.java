package io.duewheel.store;

import java.util.UUID;

/**
 * A job as a store holds it.
 *
 * @param version changes with every write, and is what a commit's conditions compare
 * @param at its time on its shelf; see {@link Stage}
 * @param lease the token of the claim that holds it, or 0
 * @param details everything else about it, which only the engine reads; empty for a plain job
 */
@SuppressWarnings("ArrayRecordComponent") // Never changed or compared, and too hot to copy.
public record StoredJob(
    UUID id,
    long version,
    Lane lane,
    Stage stage,
    long at,
    long lease,
    long dueAt,
    long enqueuedAt,
    byte[] payload,
    byte[] details) {

  public Shelf shelf() {
    return lane.shelf(stage);
  }

  public int bytes() {
    return payload.length + details.length;
  }

  /** This job as a claim or a renewal leaves it. */
  public StoredJob leased(long lease, long version, long until) {
    return new StoredJob(
        id, version, lane, Stage.RUNNING, until, lease, dueAt, enqueuedAt, payload, details);
  }
}

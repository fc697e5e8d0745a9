package io.duewheel.store;

/** The jobs of one lane in one stage, in order of {@link Position}. Each job is on one shelf. */
public record Shelf(Stage stage, Lane lane) {

  /** The first jobs on this shelf. */
  public Range first(int limit) {
    return new Range(this, Position.FIRST, Long.MAX_VALUE, limit, false);
  }
}

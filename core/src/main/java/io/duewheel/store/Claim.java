package io.duewheel.store;

import java.util.List;

/** The jobs that a claim leased, in no particular order. {@code now} is set if there are any. */
public record Claim(long now, List<StoredJob> jobs) {}

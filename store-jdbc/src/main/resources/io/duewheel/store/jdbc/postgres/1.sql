-- Times are microseconds since the epoch. Names and JSON are bytes, so that neither the
-- database's encoding nor its collation can change them.

CREATE TABLE duewheel_lanes (
  id   bigint PRIMARY KEY,
  name bytea  NOT NULL
);

-- Unfinished and dead jobs. Every row here is soon replaced, so vacuum should come early; and it
-- should not shrink the file, which takes an exclusive lock.
CREATE TABLE duewheel_jobs (
  id          uuid     PRIMARY KEY,
  version     bigint   NOT NULL,
  lane        bigint   NOT NULL,
  sort_at     bigint   NOT NULL,
  lease       bigint   NOT NULL,
  due_at      bigint   NOT NULL,
  enqueued_at bigint   NOT NULL,
  stage       smallint NOT NULL,
  payload     bytea    NOT NULL,
  details     bytea    NOT NULL
) WITH (autovacuum_vacuum_scale_factor = 0.02, autovacuum_vacuum_threshold = 10000, vacuum_truncate = off);

CREATE INDEX duewheel_jobs_shelf ON duewheel_jobs (stage, lane, sort_at, id);

-- Succeeded and cancelled jobs.
CREATE TABLE duewheel_history (LIKE duewheel_jobs, PRIMARY KEY (id));

CREATE INDEX duewheel_history_shelf ON duewheel_history (stage, lane, sort_at, id);

CREATE TABLE duewheel_records (
  name   bytea  PRIMARY KEY,
  value  bytea  NOT NULL,
  due_at bigint
) WITH (autovacuum_vacuum_scale_factor = 0.02, vacuum_truncate = off);

CREATE INDEX duewheel_records_due ON duewheel_records (due_at) WHERE due_at IS NOT NULL;

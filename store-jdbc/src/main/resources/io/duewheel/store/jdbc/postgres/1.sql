-- Times are microseconds since the epoch. Names and JSON are bytes, so that neither the
-- database's encoding nor its collation can change them.
-- A job's shelf is its stage in the top four bits and the id of its lane in the rest.

CREATE TABLE duewheel_lanes (
  id   bigint PRIMARY KEY,
  name bytea  NOT NULL
);

-- Waiting, blocked and dead jobs. Rows here come and go, so vacuum should come early; and it
-- should not shrink the file, which takes an exclusive lock.
CREATE TABLE duewheel_jobs (
  id          uuid     PRIMARY KEY,
  version     bigint   NOT NULL,
  shelf       bigint   NOT NULL,
  sort_at     bigint   NOT NULL,
  lease       bigint   NOT NULL,
  due_at      bigint   NOT NULL,
  enqueued_at bigint   NOT NULL,
  payload     bytea    NOT NULL,
  details     bytea    NOT NULL
) WITH (autovacuum_vacuum_scale_factor = 0.02, autovacuum_vacuum_threshold = 10000, vacuum_truncate = off);

CREATE INDEX duewheel_jobs_shelf ON duewheel_jobs (shelf, sort_at, id);

-- Running jobs. Moving a row here costs less than updating it among millions, where its new index
-- entries would split full pages. There are only as many as workers hold, so they need no shelf index.
CREATE TABLE duewheel_running (LIKE duewheel_jobs, PRIMARY KEY (id))
  WITH (autovacuum_vacuum_threshold = 10000, vacuum_truncate = off);

-- Succeeded and cancelled jobs.
CREATE TABLE duewheel_history (LIKE duewheel_jobs, PRIMARY KEY (id));

CREATE INDEX duewheel_history_shelf ON duewheel_history (shelf, sort_at, id);

-- Compressing a large payload would take longer than everything else in its short stay.
ALTER TABLE duewheel_jobs ALTER payload SET STORAGE EXTERNAL;

ALTER TABLE duewheel_running ALTER payload SET STORAGE EXTERNAL;

CREATE TABLE duewheel_records (
  name   bytea  PRIMARY KEY,
  value  bytea  NOT NULL,
  due_at bigint
) WITH (autovacuum_vacuum_scale_factor = 0.02, vacuum_truncate = off);

CREATE INDEX duewheel_records_due ON duewheel_records (due_at) WHERE due_at IS NOT NULL;

-- Times are microseconds since the epoch. Names and JSON are bytes, and compare as such.
-- A job's shelf is its stage in the top four bits and the id of its lane in the rest.

CREATE TABLE duewheel_lanes (
  id   INTEGER PRIMARY KEY,
  name BLOB    NOT NULL
);

-- Unfinished and dead jobs. WITHOUT ROWID would put payloads in the key's tree, where each
-- comparison with a large row reads all of it.
CREATE TABLE duewheel_jobs (
  id          BLOB    NOT NULL PRIMARY KEY,
  version     INTEGER NOT NULL,
  shelf       INTEGER NOT NULL,
  sort_at     INTEGER NOT NULL,
  lease       INTEGER NOT NULL,
  due_at      INTEGER NOT NULL,
  enqueued_at INTEGER NOT NULL,
  payload     BLOB    NOT NULL,
  details     BLOB    NOT NULL
);

CREATE INDEX duewheel_jobs_shelf ON duewheel_jobs (shelf, sort_at, id);

-- Succeeded and cancelled jobs.
CREATE TABLE duewheel_history (
  id          BLOB    NOT NULL PRIMARY KEY,
  version     INTEGER NOT NULL,
  shelf       INTEGER NOT NULL,
  sort_at     INTEGER NOT NULL,
  lease       INTEGER NOT NULL,
  due_at      INTEGER NOT NULL,
  enqueued_at INTEGER NOT NULL,
  payload     BLOB    NOT NULL,
  details     BLOB    NOT NULL
);

CREATE INDEX duewheel_history_shelf ON duewheel_history (shelf, sort_at, id);

CREATE TABLE duewheel_records (
  name   BLOB NOT NULL PRIMARY KEY,
  value  BLOB NOT NULL,
  due_at INTEGER
) WITHOUT ROWID;

CREATE INDEX duewheel_records_due ON duewheel_records (due_at) WHERE due_at IS NOT NULL;

-- Times are microseconds since the epoch. Names and JSON are bytes, so that neither the
-- database's character set nor its collation can change them.
-- DDL commits by itself here, so every statement must be safe to run again.
-- A job's shelf is its stage in the top four bits and the id of its lane in the rest.

CREATE TABLE IF NOT EXISTS duewheel_lanes (
  id   BIGINT PRIMARY KEY,
  name VARBINARY(512) NOT NULL
) ENGINE = InnoDB;

-- Unfinished and dead jobs.
CREATE TABLE IF NOT EXISTS duewheel_jobs (
  id          BINARY(16) PRIMARY KEY,
  version     BIGINT     NOT NULL,
  shelf       BIGINT     NOT NULL,
  sort_at     BIGINT     NOT NULL,
  lease       BIGINT     NOT NULL,
  due_at      BIGINT     NOT NULL,
  enqueued_at BIGINT     NOT NULL,
  payload     MEDIUMBLOB NOT NULL,
  details     MEDIUMBLOB NOT NULL,
  INDEX shelf (shelf, sort_at, id)
) ENGINE = InnoDB;

-- Succeeded and cancelled jobs.
CREATE TABLE IF NOT EXISTS duewheel_history LIKE duewheel_jobs;

CREATE TABLE IF NOT EXISTS duewheel_records (
  name   VARBINARY(1024) PRIMARY KEY,
  value  MEDIUMBLOB NOT NULL,
  due_at BIGINT,
  INDEX due (due_at)
) ENGINE = InnoDB;

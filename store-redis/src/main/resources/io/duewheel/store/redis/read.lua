-- Arguments: a span of job ids, a span of record names.
-- Returns the time, the jobs' bodies, their leases, and the records' values.
local first, last = span()
return {
  clock(),
  variadic('HMGET', JOBS, ARGV, first, last),
  variadic('HMGET', LEASES, ARGV, first, last),
  variadic('HMGET', RECORDS, ARGV, span()),
}

-- Arguments: the name to start after, the name to stop before, a limit.
-- Returns the names of the listed records between the two, and their values.
local names = redis.call('ZRANGE', LISTED, '(' .. arg(), '(' .. arg(), 'BYLEX', 'LIMIT', 0, arg())
return { names, variadic('HMGET', RECORDS, names, 1, #names) }

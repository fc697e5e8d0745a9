-- Arguments: a limit. Returns the time, and the names and times of the earliest due records.
return { clock(), redis.call('ZRANGE', DUE, 0, arg() - 1, 'WITHSCORES') }

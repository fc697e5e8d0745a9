-- Arguments: a limit. Returns the names of the records that have fallen due.
return redis.call('ZRANGE', DUE, '-inf', digits(clock()), 'BYSCORE', 'LIMIT', 0, arg())

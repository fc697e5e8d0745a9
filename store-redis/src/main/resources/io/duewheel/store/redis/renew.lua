-- Arguments: the new version (8 bytes); the lease in microseconds; then for each job its id, its
-- version and the index of its running shelf among the keys.
-- Returns the leases' end, and the renewed ids, joined.
local version = arg()
local ends = clock() + arg()
local score, packed = digits(ends), struct.pack('>i8', ends)
local renewed = {}

while cursor < #ARGV do
  local id, expected, shelf = arg(), arg(), KEYS[tonumber(arg())]
  local lease = redis.call('HGET', LEASES, id)
  if lease and lease:sub(1, 8) == expected then
    redis.call('HSET', LEASES, id, version .. lease:sub(9, 16) .. packed)
    redis.call('ZADD', shelf, score, id)
    renewed[#renewed + 1] = id
  end
end
return { ends, table.concat(renewed) }

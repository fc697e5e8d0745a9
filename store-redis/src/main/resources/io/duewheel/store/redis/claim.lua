-- Keys: a waiting and a running shelf for each take.
-- Arguments: the token (8 bytes); then for each take its count and its lease in microseconds.
-- Returns the time, how many jobs each take got, their ids joined, and their bodies.
local now = clock()
local due, token = digits(now), arg()
local counts, ids, leases, total = {}, {}, {}, 0

for k = FIRST_SHELF, #KEYS, 2 do
  local most, ends = arg(), now + arg()
  local taken = redis.call('ZRANGE', KEYS[k], '-inf', due, 'BYSCORE', 'LIMIT', 0, most)
  counts[#counts + 1] = #taken
  if #taken > 0 then
    local score, lease = digits(ends), token .. token .. struct.pack('>i8', ends)
    local members = {}
    for i = 1, #taken do
      total = total + 1
      ids[total] = taken[i]
      members[2 * i - 1], members[2 * i] = score, taken[i]
      leases[2 * total - 1], leases[2 * total] = taken[i], lease
    end
    variadic('ZADD', KEYS[k + 1], members, 1, #members)
    redis.call('ZREMRANGEBYRANK', KEYS[k], 0, #taken - 1)
  end
end
variadic('HSET', LEASES, leases, 1, #leases)
return { now, counts, table.concat(ids), variadic('HMGET', JOBS, ids, 1, total) }

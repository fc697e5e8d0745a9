-- Keys: a waiting and a running shelf for each take.
-- Arguments: the token (8 bytes); then for each take its count and its lease in microseconds.
-- Returns the time; then for each take its ids, joined, and their bodies.
local now = clock()
local token = arg()
local reply = { now }

for k = FIRST_SHELF, #KEYS, 2 do
  local count, ends = arg(), now + arg()
  local ids = redis.call('ZRANGE', KEYS[k], '-inf', digits(now), 'BYSCORE', 'LIMIT', 0, count)
  if #ids > 0 then
    local score, lease = digits(ends), token .. token .. struct.pack('>i8', ends)
    local members, leases = {}, {}
    for i = 1, #ids do
      members[2 * i - 1], members[2 * i] = score, ids[i]
      leases[2 * i - 1], leases[2 * i] = ids[i], lease
    end
    variadic('ZADD', KEYS[k + 1], members, 1, #members)
    variadic('HSET', LEASES, leases, 1, #leases)
    redis.call('ZREMRANGEBYRANK', KEYS[k], 0, #ids - 1)
  end
  reply[#reply + 1] = table.concat(ids)
  reply[#reply + 1] = variadic('HMGET', JOBS, ids, 1, #ids)
end
return reply

-- Keys: the shelf of each range.
-- Arguments: 'count' or 'peek'; the revision's name; then for each range its first score and id, its last score, its
-- limit, and 1 if it goes backwards.
-- Returns the time, the number of lanes and the revision; then for each range its count, or its ids and scores.

-- Lua's own string order follows the server's locale.
local function compare(a, b)
  for i = 1, #a do
    local difference = a:byte(i) - b:byte(i)
    if difference ~= 0 then return difference end
  end
  return 0
end

local LEAST_ID = string.rep('\0', 16)

-- How many members lie before (score, id), or with `inclusive` up to it. Bisects among equal scores.
local function rank(shelf, score, id, inclusive)
  local low = score == '0' and 0 or redis.call('ZCOUNT', shelf, '-inf', '(' .. score)
  local high = id == LEAST_ID and low or redis.call('ZCOUNT', shelf, '-inf', score)
  while low < high do
    local middle = math.floor((low + high) / 2)
    local order = compare(redis.call('ZRANGE', shelf, middle, middle)[1], id)
    if order < 0 or (inclusive and order == 0) then low = middle + 1 else high = middle end
  end
  return low
end

local counting = arg() == 'count'
local reply = { clock(), redis.call('HLEN', LANES), redis.call('HGET', RECORDS, arg()) or '' }

for k = FIRST_SHELF, #KEYS do
  local shelf = KEYS[k]
  local score, id, bound, limit, backwards = arg(), arg(), arg(), tonumber(arg()), arg() == '1'
  if id == LEAST_ID and not backwards and not counting then
    reply[#reply + 1] = redis.call('ZRANGE', shelf, score, bound, 'BYSCORE', 'LIMIT', 0, limit, 'WITHSCORES')
  else
    local from, to
    if backwards then
      from, to = rank(shelf, bound, LEAST_ID), rank(shelf, score, id, true)
      from = counting and from or math.max(from, to - limit)
    else
      from, to = rank(shelf, score, id), redis.call('ZCOUNT', shelf, '-inf', bound)
      to = counting and to or math.min(to, from + limit)
    end
    if counting then
      reply[#reply + 1] = math.max(0, to - from)
    else
      reply[#reply + 1] = from < to and redis.call('ZRANGE', shelf, from, to - 1, 'WITHSCORES') or {}
    end
  end
end
return reply

-- Keys: the shelf of each range.
-- Arguments: 'count' or 'peek'; the revision's name; then for each range its first score and id, its last score, its
-- limit, and 1 if it goes backwards.
-- Returns the time, the number of lanes and the revision; then for each range its count, or its ids and scores.

-- Compares ids as bytes, in parts that fit a number. Lua's own order follows the server's locale.
local function compare(a, b)
  local a1, a2, a3 = struct.unpack('>I6I5I5', a)
  local b1, b2, b3 = struct.unpack('>I6I5I5', b)
  return a1 ~= b1 and a1 - b1 or a2 ~= b2 and a2 - b2 or a3 - b3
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

-- The ranks at which a range starts and ends.
local function ranks(shelf, score, id, bound, backwards)
  if backwards then return rank(shelf, bound, LEAST_ID), rank(shelf, score, id, true) end
  return rank(shelf, score, id), redis.call('ZCOUNT', shelf, '-inf', bound)
end

local function peek(shelf, score, id, bound, limit, backwards)
  if not backwards then
    -- A claimer's cursor has nothing before it, so its score alone usually finds the place.
    local found = redis.call('ZRANGE', shelf, score, bound, 'BYSCORE', 'LIMIT', 0, limit, 'WITHSCORES')
    if #found == 0 or tonumber(found[2]) > tonumber(score) or compare(found[1], id) >= 0 then
      return found
    end
  end
  local from, to = ranks(shelf, score, id, bound, backwards)
  if backwards then from = math.max(from, to - limit) else to = math.min(to, from + limit) end
  return from < to and redis.call('ZRANGE', shelf, from, to - 1, 'WITHSCORES') or {}
end

local function count(shelf, score, id, bound, _, backwards)
  local from, to = ranks(shelf, score, id, bound, backwards)
  return math.max(0, to - from)
end

local look = arg() == 'count' and count or peek
local reply = { clock(), redis.call('HLEN', LANES), redis.call('HGET', RECORDS, arg()) or '' }
for k = FIRST_SHELF, #KEYS do
  reply[#reply + 1] = look(KEYS[k], arg(), arg(), arg(), arg(), arg() == '1')
end
return reply

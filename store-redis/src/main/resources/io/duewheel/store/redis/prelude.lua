-- Comes before every script. The first six keys are always these; any others are shelves.
local JOBS = KEYS[1]     -- hash: id -> body (see Bodies.java)
local LEASES = KEYS[2]   -- hash: id of a running job -> its version, lease token and lease end
local RECORDS = KEYS[3]  -- hash: name -> value
local DUE = KEYS[4]      -- sorted set: record names, by the time they fall due
local LANES = KEYS[5]    -- hash: lane id -> lane
local LISTED = KEYS[6]   -- sorted set: the names of listed records, in byte order
local FIRST_SHELF = 7

-- Microseconds fit a Lua number exactly until the year 2255.
local function clock()
  local time = redis.call('TIME')
  return time[1] * 1000000 + time[2]
end

-- Lua would print only 14 digits.
local function digits(number)
  return string.format('%.0f', number)
end

-- Calls a command on list[first..last], in pieces that unpack can take, and returns all replies.
local function variadic(command, key, list, first, last)
  local replies
  for from = first, last, 4000 do
    local reply = redis.call(command, key, unpack(list, from, math.min(from + 3999, last)))
    if not replies then
      replies = reply
    elseif type(reply) == 'table' then
      for i = 1, #reply do replies[#replies + 1] = reply[i] end
    end
  end
  return replies or {}
end

local cursor = 0

-- Reads the next argument.
local function arg()
  cursor = cursor + 1
  return ARGV[cursor]
end

-- Reads a count and passes that many arguments. Returns the indexes of the first and the last.
local function span()
  local count = tonumber(arg())
  cursor = cursor + count
  return cursor - count + 1, cursor
end

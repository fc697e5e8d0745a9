-- Arguments: steps, each a name, the index of its key, and its own arguments. RedisCommit.java puts
-- every check before the first write, since Redis does not undo a script that stops midway.
-- Returns 1 if the commit was applied, 0 if a check failed.
local steps = {}

-- Each of a span of fields has the value in the next span, or none where that is empty.
function steps.values(key)
  local found = variadic('HMGET', key, ARGV, span())
  local first = span()
  for i = 1, #found do
    if (found[i] or '') ~= ARGV[first + i - 1] then return false end
  end
  return true
end

-- None of a span of fields exists.
function steps.absent(key)
  local found = variadic('HMGET', key, ARGV, span())
  for i = 1, #found do
    if found[i] then return false end
  end
  return true
end

-- Each of a span of fields exists, and has the given 8 bytes at the given offset.
function steps.version(key)
  local from, expected = tonumber(arg()) + 1, arg()
  local found = variadic('HMGET', key, ARGV, span())
  for i = 1, #found do
    if not found[i] or found[i]:sub(from, from + 7) ~= expected then return false end
  end
  return true
end

-- Calls a command on a span.
function steps.call(key)
  variadic(arg(), key, ARGV, span())
  return true
end

local now

-- Adds new jobs to a shelf, with the times put in front of their bodies. The span holds an id and
-- the rest of a body for each, after an empty id, a time and a delay wherever those two change.
function steps.insert(shelf)
  now = now or clock()
  local i, last = span()
  local members, bodies, count, score, times = {}, {}, 0, nil, nil
  while i <= last do
    local id = ARGV[i]
    if id == '' then
      local due, delayed = ARGV[i + 1], now + ARGV[i + 2]
      -- A given time stays as its 8 bytes, since a Lua number would round a distant one.
      if struct.unpack('>i8', due) < delayed then due = struct.pack('>i8', delayed) end
      score, times = digits((struct.unpack('>i8', due))), due .. due .. struct.pack('>i8', now)
      i = i + 3
    else
      members[count + 1], members[count + 2] = score, id
      bodies[count + 1], bodies[count + 2] = id, times .. ARGV[i + 1]
      count, i = count + 2, i + 2
    end
  end
  variadic('HSET', JOBS, bodies, 1, count)
  variadic('ZADD', shelf, members, 1, count)
  return true
end

-- Publishes each of a span of hints on a channel.
function steps.publish()
  local channel = arg()
  local first, last = span()
  -- An account that may not publish still commits; its workers poll.
  for i = first, last do redis.pcall('PUBLISH', channel, ARGV[i]) end
  return true
end

while cursor < #ARGV do
  if not steps[arg()](KEYS[tonumber(arg())]) then return 0 end
end
return 1

-- For wrk: posts one body again and again, and counts the answers that hold every expected text.
-- Arguments: BODY PREFIX EXPECTED...   Each request has a new key, from PREFIX, in place of NEW_KEY.
local threads, body, prefix, expected, sent = {}, nil, nil, nil, 0
good, bad, sample = 0, 0, ""

function setup(thread) table.insert(threads, thread) end

function init(args)
  wrk.method, body, prefix, expected = "POST", args[1], args[2], { unpack(args, 3) }
end

function request()
  sent = sent + 1
  return wrk.format(nil, nil, nil, (body:gsub("NEW_KEY", prefix .. sent)))
end

function response(status, headers, answer)
  local ok = status == 200
  for _, text in ipairs(expected) do ok = ok and answer:find(text, 1, true) end
  if ok then good = good + 1 else bad, sample = bad + 1, status .. " " .. answer end
end

function done(summary, latency)
  local thread, errors = threads[1], summary.errors
  local lost = errors.connect + errors.read + errors.write + errors.timeout
  print("RESULT", thread:get("good"), thread:get("bad") + lost, summary.duration, latency:percentile(99), thread:get("sample"))
end

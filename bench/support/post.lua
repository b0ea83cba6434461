-- For wrk: posts the body in file args[1], over args[2] chats (0 for none) whose ids begin with args[3].
-- An answer fails unless it has the last word, args[4], and a stream's last event.
local chats, prefix, sent, last_word
local threads = {}
-- Global, so that done() can read it from the thread.
incomplete = 0

function setup(thread)
  table.insert(threads, thread)
end

function init(args)
  wrk.method = "POST"
  wrk.body = assert(io.open(args[1])):read("*a")
  wrk.headers["Content-Type"] = "application/json"
  chats, prefix, sent, last_word = tonumber(args[2]), args[3], 0, args[4]
  -- Without a request function, wrk builds the request once.
  if chats == 0 then request = nil end
end

function request()
  sent = sent + 1
  if chats > 0 then wrk.headers["X-Yao-Chat"] = prefix .. "-" .. sent % chats end
  return wrk.format()
end

function response(_, _, body)
  local has_end = body:find("[DONE]", -10, true) or body:find("response.completed", 1, true)
  if not (has_end and body:find(last_word, 1, true)) then incomplete = incomplete + 1 end
end

function done(summary)
  local errors = summary.errors
  local failures = errors.connect + errors.read + errors.write + errors.status + errors.timeout
  for _, thread in ipairs(threads) do failures = failures + thread:get("incomplete") end
  print(string.format('{"requests":%d,"duration":%d,"failures":%d}', summary.requests, summary.duration, failures))
end

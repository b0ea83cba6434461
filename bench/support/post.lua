-- For wrk: posts the body in file args[1], over args[2] chats (0 for none) whose ids begin with args[3].
local chats, prefix, sent

function init(args)
  wrk.method = "POST"
  wrk.body = assert(io.open(args[1])):read("*a")
  wrk.headers["Content-Type"] = "application/json"
  chats, prefix, sent = tonumber(args[2]), args[3], 0
  -- Without a request function, wrk builds the request once.
  if chats == 0 then request = nil end
end

function request()
  sent = sent + 1
  if chats > 0 then wrk.headers["X-Yao-Chat"] = prefix .. "-" .. sent % chats end
  return wrk.format()
end

function done(summary)
  local errors = summary.errors
  local failures = errors.connect + errors.read + errors.write + errors.status + errors.timeout
  print(string.format('{"requests":%d,"duration":%d,"failures":%d}', summary.requests, summary.duration, failures))
end

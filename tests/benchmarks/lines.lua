-- Sends each line of a file in turn: as the body of a POST, or with the argument "GET" as a path.
local requests, at = {}, 0

function init(args)
  for line in io.lines(args[1]) do
    local is_path = args[2] == "GET"
    requests[#requests + 1] = is_path and wrk.format("GET", line) or wrk.format("POST", nil, nil, line)
  end
end

function request()
  at = at % #requests + 1
  return requests[at]
end

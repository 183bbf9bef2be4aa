-- Creates tables of six and fills them, so five requests in six are joins.
local joins = {}
local remote = ',{"kind":"remote"}'
local create = '{"mode":"table","players":[{}' .. remote:rep(5) .. "]}"

function request()
  return table.remove(joins) or wrk.format("POST", "/games", nil, create)
end

function response(status, _, body)
  if status ~= 201 then
    return
  end
  local path = "/games/" .. body:match('"id":"(%x+)"') .. "/join"
  local join = wrk.format("POST", path, nil, "{" .. body:match('"invite":"%x+"') .. "}")
  for _ = 1, 5 do
    joins[#joins + 1] = join
  end
end

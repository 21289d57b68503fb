-- Reads the editor stub into classes: name -> member -> { parameters =, is_optional = }.
local classes = {}
local parents = {}
local class

for line in require("texts").stub:gmatch("[^\n]+") do
  local name, parent = line:match("^%-%-%-@class ([%w.]+):? ?([%w.]*)")
  local field, mark = line:match("^%-%-%-@field ([%w_]+)(%??)")
  local owner, method, parameters = line:match("^function (%w+)[.:]([%w_]+)%((.*)%)")
  if name then
    class = {}
    classes[name:gsub("^reeve%.", "")] = class
    parents[class] = parent:gsub("^reeve%.", "")
  elseif field then
    class[field] = { is_optional = mark == "?" }
  elseif classes[owner] then
    classes[owner][method] = { parameters = parameters }
  end
end

for child, parent in pairs(parents) do
  for member, facts in pairs(classes[parent] or {}) do
    child[member] = child[member] or facts
  end
end

return classes

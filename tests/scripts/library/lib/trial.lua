-- Declares tests whose body runs in a callback, and so within the budget.
local reeve = require("reeve")

local trial = {}
local pending, finished

reeve.every(1, function()
  local body = pending
  pending = nil
  if body then
    body(reeve.world)
    finished = true
  end
end)

---Runs `body(world)` in the next tick, and says whether it came to its end.
function trial.run(body)
  pending, finished = body, false
  reeve.world:advance(1)
  return finished
end

function trial.passes(name, body)
  reeve.test(name, function()
    assert(trial.run(body))
  end)
end

function trial.faults(name, message, body)
  reeve.test(name, function(world)
    world:expect_fault(message)
    assert(not trial.run(body), "it came to its end")
  end)
end

function trial.runs_away(name, body)
  trial.faults(name, "ran past its budget", body)
end

---The budget must end before `step` has run `times` times. It gets what `prepare(world)` has
---returned, or else the world.
function trial.cannot_repeat(name, times, step, prepare)
  reeve.test(name, function(world)
    local prepared = prepare and prepare(world) or world
    world:expect_fault("ran past its budget")
    assert(not trial.run(function()
      for _ = 1, times do
        step(prepared)
      end
    end), "it came to its end")
  end)
end

---The values as one line of text.
function trial.line(...)
  local words = {}
  for i = 1, select("#", ...) do
    words[i] = tostring((select(i, ...)))
  end
  return table.concat(words, " ")
end

function trial.expect(wanted, ...)
  if trial.line(...) ~= wanted then
    error(("got %q, not %q"):format(trial.line(...), wanted), 2)
  end
end

function trial.raises(text, fn, ...)
  local ok, message = pcall(fn, ...)
  if ok or not tostring(message):find(text, 1, true) then
    error(("got %s, not an error with %q"):format(trial.line(ok, message), text), 2)
  end
end

return trial

-- What pure-Lua libraries look at as they load.
assert(package.config:sub(1, 1) == "/" and string.gfind == string.gmatch)
for _, name in ipairs({ "_G", "coroutine", "debug", "io", "math", "os", "package", "string", "table" }) do
  assert(require(name) == _G[name] and package.loaded[name] == _G[name], name)
end
assert(not pcall(require, "no.such.module"))
assert(io.type(io.stdout) == "file" and io.type(io.stderr) == "file" and io.type({}) == nil)

package.preload.old = function(name)
  module(name, package.seeall)
  function shout(text) return string.upper(text) end
end
assert(require("old").shout("a") == "A" and old == package.loaded.old and old._NAME == "old" and shout == nil)

local function where(level) return debug.getinfo(level, "Sl") end
assert(where(1).currentline == 15 and where(1).what == "Lua" and where(1).linedefined == 15)
assert(where(2).currentline == 17 and where(2).what == "main" and where(99) == nil)
assert(debug.getinfo(print).what == "C" and debug.getinfo(where).short_src == where(1).short_src)
local function named() return debug.getinfo(1, "n").name end
assert(named() == "named")
local key, line = "computed"
setmetatable({}, { __newindex = function() line = debug.getinfo(2, "l").currentline end })[key] = 1
assert(line == 22)

local function failing() error("no") end
local _, trace = xpcall(function() failing() end, debug.traceback)
assert(trace:find("^[^\n]*:25: no\nstack traceback:\n.*:25: in function 'failing'\n"), trace)
assert(debug.traceback("why", 1):find("^why\nstack traceback:\n\t[^\n]*:28: in main chunk"))
assert(debug.traceback(package) == package)
local paused = coroutine.create(function() coroutine.yield() end)
coroutine.resume(paused)
assert(debug.traceback(paused):find(":30: in function"))

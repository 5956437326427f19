-- Where a table with gaps has several borders, these are the ones that Lua 5.1 gives.
local function length(...)
  local t = {}
  for _, index in ipairs({ ... }) do t[index] = true end
  return #t
end
assert(length(1001) == 0 and length(20240131) == 0)
assert(length(2) == 0 and length(2, 3) == 0 and length(2, 3, 4) == 4)
assert(length(1, 3) == 1 and length(1, 2, 4) == 4 and length(1, 2, 3, 5) == 3 and length(1, 2, 3, 10) == 3)
assert(length(3, 2, 1) == 3 and length(1, 2, 3, 7, 8) == 8)
assert(#{ 1, nil, 3 } == 3 and #{ [1] = 1, [2] = 2, [4] = 4 } == 4 and #{ [200001] = 1 } == 0)

local sieve = {}
for i = 2, 1000 do sieve[i] = true end
assert(#sieve == 1000)

local mixed = { [2] = "x", [3] = "y", [5] = "z", "a", nil, "c" }
assert(mixed[1] == "a" and mixed[2] == nil and mixed[3] == "c" and mixed[5] == "z")

string[900] = "through a string's metatable"
assert(("x")[900] == string[900])

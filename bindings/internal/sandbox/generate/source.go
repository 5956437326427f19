// Package generate writes seeded Lua programs whose output Lua 5.1 defines, to
// compare the sandbox with the real interpreter. Only tests use it.
//
// The programs always end, and avoid what Lua leaves open: the order of pairs,
// the length of a table with holes, addresses, and the sign of zero and NaN.
package generate

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// Prelude defines the globals that generated programs use. Programs print only
// through emit, whose lines are plain ASCII.
const Prelude = `
local function show(v, depth)
  if type(v) == "number" then
    return v ~= v and "nan" or v == 0 and "0" or string.format("%.17g", v)
  elseif type(v) == "string" then
    return '"' .. v:gsub("[^ -~]", function(c) return "\\" .. c:byte() end) .. '"'
  elseif type(v) == "table" and depth > 0 then
    local parts = {}
    for k, item in pairs(v) do parts[#parts + 1] = show(k, 0) .. "=" .. show(item, depth - 1) end
    table.sort(parts)
    return "{" .. table.concat(parts, ",") .. "}"
  end
  return (v == nil or type(v) == "boolean") and tostring(v) or type(v)
end
function emit(...)
  local parts = {}
  for i = 1, select("#", ...) do parts[i] = show((select(i, ...)), 2) end
  print(table.concat(parts, " "))
end
function id(...) return ... end
function none() end
function three() return 1, nil, "c" end
function num(v) return type(v) == "number" and v == v and v > -1e6 and v < 1e6 and v or 3 end
function text(v) return type(v) == "string" and #v < 40 and v or "s" end
function try(ok, ...) if ok then return ok, ... end return ok, type((...)) end
function all(iterator)
  local found = {}
  for a, b in iterator do found[#found + 1] = { a, b } end
  return found
end
local meta = { __call = function(self, ...) return self.v, ... end }
for _, event in ipairs({ "add", "sub", "mul", "div", "mod", "pow", "concat" }) do
  meta["__" .. event] = function(a, b) return event .. type(a) .. type(b) end
end
meta.__unm = function() return "unm" end
meta.__lt = function(a, b) return a.v < b.v end
meta.__eq = function(a, b) return a.v == b.v end
meta.__index = function(_, k) return k end
meta.__newindex = function(_, k, v) emit("newindex", k, v) end
function object(v) return setmetatable({ v = num(v) }, meta) end
`

// source is a stream of choices.
type source struct{ *rand.Rand }

func newSource(seed uint64) source { return source{rand.New(rand.NewPCG(seed, 1))} }

func (s source) pick(options ...string) string { return options[s.IntN(len(options))] }

func (s source) oneIn(n int) bool { return s.IntN(n) == 0 }

// list joins from least to most items.
func (s source) list(least, most int, separator string, item func() string) string {
	items := make([]string, least+s.IntN(most-least+1))
	for i := range items {
		items[i] = item()
	}
	return strings.Join(items, separator)
}

// fill replaces each $ and the letter after it with what expand gives.
func fill(template string, expand func(letter byte) string) string {
	var out strings.Builder
	for {
		plain, rest, found := strings.Cut(template, "$")
		out.WriteString(plain)
		if !found {
			return out.String()
		}
		out.WriteString(expand(rest[0]))
		template = rest[1:]
	}
}

// quote writes a Lua string literal.
func quote(text string) string {
	var out strings.Builder
	for _, c := range []byte(text) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' {
			fmt.Fprintf(&out, `\%03d`, c)
		} else {
			out.WriteByte(c)
		}
	}
	return `"` + out.String() + `"`
}

-- The `say` module: texts by key, in which a spec's own assertions keep their messages.

---@type spec.Host
local host = ...
local misuse = host.load("misuse")

---@type table<any, table<any, any>>
local languages = {
  -- Assertions written for luassert report their misuse with these two.
  en = {
    ["assertion.internal.argtolittle"] = "%s needs %s or more arguments, got %s",
    ["assertion.internal.badargtype"] = "argument %s of %s should be %s, got %s",
  },
}
local current, fallback = languages.en, languages.en

local say = {}

local function language(method, name)
  misuse.unless(name ~= nil, method, "a colon, and a name", name)
  languages[name] = languages[name] or {}
  return languages[name]
end

---Chooses the language that texts are set in and read from.
---@param name string
function say.set_namespace(_, name)
  current = language("say:set_namespace", name)
end

---Chooses the language for the keys that the current one lacks.
---@param name string
function say.set_fallback(_, name)
  fallback = language("say:set_fallback", name)
end

---@param key any
---@param text string With a `%s` for each value.
function say:set(key, text)
  misuse.unless(rawequal(self, say) and key ~= nil, "say:set", "a colon, a key and a text", self)
  current[key] = text
end

---Returns the text of a key with the values filled in, or nil if there is none.
local function fill(_, key, list)
  misuse.unless(list == nil or type(list) == "table", "say", "a list of values second", list)
  local text = current[key] or fallback[key]
  local count = list and math.max(list.n or 0, #list) or 0
  if text == nil or count == 0 then
    return text and tostring(text)
  end
  -- A text may name more values than it is given, and must not hide the failure that it is for.
  local _, places = tostring(text):gsub("%%", "")
  local texts = {}
  for i = 1, math.max(count, places) do
    texts[i] = tostring(list[i])
  end
  return tostring(text):format(unpack(texts))
end

return setmetatable(say, { __call = fill, __index = languages })

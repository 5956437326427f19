-- Reads phrases such as "is_not_equal": some modifiers, and then the name of an assertion or a matcher.

local phrases = {}

---What the modifiers of a chain have decided. A spec's own modifiers may add fields.
---@class spec.State
---@field mod boolean False after a negation.
---@field failure_message any
---@field payload any The spy or the list that the chain is about.

---@class spec.Word
---@field callback function
---@field built_in boolean?
---@field positive_message string? The key in `say` of the text for a failure.
---@field negative_message string? That for a failure after a negation.

---@class spec.Reading
---@field modifiers spec.Word[]
---@field ending string? The assertion or matcher, once the phrase has come to one.
---@field open boolean Whether more words may follow.
---@field rest string What follows the modifiers.

local FILLER = { built_in = true, callback = function() end }
local NEGATION = {
  built_in = true,
  callback = function(state)
    state.mod = not state.mod
  end,
}

---The modifiers, and the assertions and matchers that specs have registered. False hides a built-in one.
---@type table<string, table<string, spec.Word|false>>
phrases.words = {
  modifier = { is = FILLER, are = FILLER, has = FILLER, was = FILLER, does = FILLER, no = NEGATION, ["not"] = NEGATION },
  assertion = {},
  matcher = {},
}

---Adds the words of a key to a phrase. Capitals mean nothing, so `Not` and `True` can follow a dot.
---@param phrase string
---@param key string
---@return string
function phrases.join(phrase, key)
  local joined = (phrase .. "_" .. key:lower()):gsub("_+", "_")
  return joined:match("^_?(.-)_?$")
end

---Returns the built-in endings, overlaid with the registered ones.
---@param namespace "assertion"|"matcher"
---@param built_in table<string, function>
---@return table<string, function|spec.Word|nil>
function phrases.endings(namespace, built_in)
  if next(phrases.words[namespace]) == nil then
    return built_in
  end
  local endings = {}
  for _, layer in ipairs({ built_in, phrases.words[namespace] }) do
    for name, ending in pairs(layer) do
      endings[name] = ending or nil
    end
  end
  return endings
end

local function starts_with(phrase, words)
  return phrase:find(words .. "_", 1, true) == 1
end

local function begins_a_name(words, names)
  for name in pairs(names) do
    if starts_with(name, words) then
      return true
    end
  end
  return false
end

local function leading_modifier(phrase)
  local longest
  for name, word in pairs(phrases.words.modifier) do
    if word and (phrase == name or starts_with(phrase, name)) and #name > #(longest or "") then
      longest = name
    end
  end
  return longest
end

---A phrase is wrong if its reading has no ending and is not open.
---@param phrase string
---@param endings table<string, any>
---@return spec.Reading
function phrases.read(phrase, endings)
  local modifiers = phrases.words.modifier
  local reading = { modifiers = {}, open = false, rest = phrase }
  while reading.rest ~= "" do
    local rest = reading.rest
    reading.open = reading.open or modifiers[rest] or begins_a_name(rest, endings) or begins_a_name(rest, modifiers)
    if endings[rest] then
      reading.ending = rest
      return reading
    end
    local name = leading_modifier(rest)
    if not name then
      return reading
    end
    reading.modifiers[#reading.modifiers + 1] = modifiers[name]
    reading.rest = rest:sub(#name + 2)
  end
  reading.open = true
  return reading
end

return phrases

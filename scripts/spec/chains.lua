-- The chains that start at `assert` and at `match`. Dots and underscores both separate the words of a chain, so
-- `assert.is_not.equal` and `assert.is_not_equal` are one assertion.

---@type spec.Host
local host = ...
local format = host.load("format")
local misuse = host.load("misuse")
local phrases = host.load("phrases")
local values = host.load("values")

local USUAL_PREFIXES = { "", "is_", "is_not_", "are_", "has_", "has_no_", "was_", "was_not_" }

---How one kind of chain ends.
---@class spec.Dialect
---@field namespace "assertion"|"matcher"
---@field built_in table<string, function>
---@field example string An ending, for messages.
---@field others string[]? More keys to suggest.
---@field finish fun(chain: spec.Chain, ending: any, name: string, state: fun(): spec.State): function
---@field member (fun(chain: spec.Chain, key: string): any)? Gives the keys that are no words.
---@field made (fun(link: any, text: string))? Hears of each link.

---@class spec.Chain
---@field dialect spec.Dialect
---@field text string The chain so far, for messages.
---@field phrase string Its words since it was last called.
---@field state spec.State As it was before those words.

local chains = {}

---The links that `assert` and `match` keep, so that a chain is read only once.
---@type { root: table, key: any, link: any }[]
local kept = {}

---Makes every chain be read again, for when the words have changed.
function chains.forget()
  for _, entry in ipairs(kept) do
    if rawequal(rawget(entry.root, entry.key), entry.link) then
      entry.root[entry.key] = nil
    end
  end
  kept = {}
end

---@param chain spec.Chain
---@return table<string, any>
local function endings_of(chain)
  return phrases.endings(chain.dialect.namespace, chain.dialect.built_in)
end

---@param chain spec.Chain
---@param key string
---@param rest string The end of the phrase that means nothing.
local function reject(chain, key, rest)
  local names = format.sorted_keys(endings_of(chain))
  local candidates = { unpack(chain.phrase == "" and chain.dialect.others or {}) }
  local typed_prefix = key:sub(1, math.max(#key - #rest, 0))
  for _, prefix in ipairs({ typed_prefix, unpack(USUAL_PREFIXES) }) do
    for _, name in ipairs(names) do
      table.insert(candidates, prefix .. name)
    end
    if prefix ~= "" then
      table.insert(candidates, prefix:sub(1, -2))
    end
  end
  local noun = chain.dialect.namespace
  -- After half of a name, as in `called.wiht`, no whole name can follow.
  local nearest = #rest <= #key and host.suggest(key, candidates)
  local cure = nearest and "did you mean " .. chain.text .. "." .. nearest .. "?"
    or "the " .. noun .. "s are " .. table.concat(names, ", ")
  misuse.raise(chain.text .. "." .. key .. " is not " .. (noun == "matcher" and "a " or "an ") .. noun .. "; " .. cure)
end

---Returns a new state, on which some modifiers have acted.
local function modified(state, modifiers, arguments)
  local result = values.shallow_copy(state)
  for _, modifier in ipairs(modifiers) do
    modifier.callback(result, arguments, arguments and 1)
  end
  return result
end

local function are_built_in(modifiers)
  for _, modifier in ipairs(modifiers) do
    if not modifier.built_in then
      return false
    end
  end
  return true
end

---Returns the state of a chain that has not come to an ending.
---@param chain spec.Chain
---@return spec.State
function chains.state(chain)
  return modified(chain.state, phrases.read(chain.phrase, {}).modifiers)
end

---Returns a function that gives the state in which a chain reaches its ending. A spec's own modifiers act each time.
local function state_giver(chain, modifiers)
  local fixed = are_built_in(modifiers) and modified(chain.state, modifiers)
  return function()
    return fixed or modified(chain.state, modifiers)
  end
end

---Returns what calling a chain does.
---@param chain spec.Chain
---@param reading spec.Reading
---@return function
local function action(chain, reading)
  local name = reading.ending
  if name then
    return chain.dialect.finish(chain, endings_of(chain)[name], name, state_giver(chain, reading.modifiers))
  end
  return function(...)
    -- Only a spec's own modifier has a use for arguments. Any other call would pass unchecked.
    local last = reading.modifiers[#reading.modifiers]
    if reading.rest ~= "" or not last or last.built_in then
      misuse.raise(chain.text .. " checks nothing by itself; finish it, as in " .. chain.text .. chain.dialect.example)
    end
    return chains.start(
      chain.dialect,
      chain.text .. "(...)",
      modified(chain.state, reading.modifiers, values.pack(...))
    )
  end
end

local new_link

---Returns what a key after a chain stands for: a function, or a table that can be called if more words may follow.
---@param chain spec.Chain
---@param key string
local function follow(chain, key)
  local dialect = chain.dialect
  local longer = { dialect = dialect, text = chain.text .. "." .. key, state = chain.state }
  longer.phrase = phrases.join(chain.phrase, key)
  local reading = phrases.read(longer.phrase, endings_of(chain))
  local member = not reading.ending and dialect.member and dialect.member(chain, key)
  if member then
    return member
  elseif not reading.ending and not reading.open then
    reject(chain, key, reading.rest)
  end
  local link = action(longer, reading)
  if reading.open then
    link = new_link(longer, link)
  end
  if dialect.made then
    dialect.made(link, longer.text)
  end
  return link
end

---@param chain spec.Chain
---@param on_call function
---@param is_root? boolean
---@return table
function new_link(chain, on_call, is_root)
  return setmetatable({}, {
    __index = function(self, key)
      local link = follow(chain, tostring(key))
      self[key] = link
      if is_root then
        kept[#kept + 1] = { root = self, key = key, link = link }
      end
      return link
    end,
    __call = function(_, ...)
      return on_call(...)
    end,
  })
end

---Starts a chain that goes on from a call, such as `assert.spy(s)`.
---@param dialect spec.Dialect
---@param text string
---@param state spec.State
---@return table
function chains.start(dialect, text, state)
  local chain = { dialect = dialect, text = text, phrase = "", state = state }
  return new_link(chain, action(chain, phrases.read("", {})))
end

---Makes `assert` or `match`.
---@param dialect spec.Dialect
---@param name string
---@param on_call function
---@return table
function chains.root(dialect, name, on_call)
  return new_link({ dialect = dialect, text = name, phrase = "", state = { mod = true } }, on_call, true)
end

return chains

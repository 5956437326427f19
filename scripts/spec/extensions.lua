-- A spec's own assertions, matchers and modifiers. Their callbacks take what luassert's do.

---@type spec.Host
local host = ...
local chains = host.load("chains")
local format = host.load("format")
local misuse = host.load("misuse")
local phrases = host.load("phrases")
local say = host.load("say")
local values = host.load("values")

local extensions = {}

local function set_word(method, namespace, name, word)
  misuse.unless(phrases.words[namespace], method, '"assertion", "matcher" or "modifier" first', namespace)
  misuse.unless(type(name) == "string" and name:find("[^_]"), method, "a name second", name)
  phrases.words[namespace][phrases.join("", name)] = word
  chains.forget()
end

---Adds a word to the chains of this spec file, in place of any of that name.
---@param namespace string
---@param name string
---@param callback function
---@param positive_message? string
---@param negative_message? string
function extensions.register(namespace, name, callback, positive_message, negative_message)
  misuse.unless(values.is_callable(callback), "assert:register", "a function third", callback)
  local word = { callback = callback, positive_message = positive_message, negative_message = negative_message }
  set_word("assert:register", namespace, name, word)
end

---@param namespace string
---@param name string
function extensions.unregister(namespace, name)
  set_word("assert:unregister", namespace, name, false)
end

---Replaces each argument with its printed form, but for those that `nofmt` marks.
---@param arguments table
---@return table
function extensions.format(arguments)
  local as_is, hints = arguments.nofmt or {}, arguments.fmtargs or {}
  for i = 1, arguments.n or #arguments do
    if not as_is[i] then
      arguments[i] = format.value(arguments[i], hints[i])
    end
  end
  return arguments
end

local Level = {}

---Wraps a stack level for `assert`. It changes nothing here, since a failure is always shown with its calls.
---@param level integer
---@return table
function extensions.level(level)
  return setmetatable({ level = level }, Level)
end

---@param wrapped any
---@return integer?
function extensions.get_level(wrapped)
  return getmetatable(wrapped) == Level and wrapped.level or nil
end

---Runs a registered assertion, and answers as a check does.
---@param word spec.Word
---@param text string The chain, for a failure that has no text in `say`.
---@param state spec.State
---@param arguments spec.List
---@return table? failure, table? results
function extensions.run_assertion(word, text, state, arguments)
  local held, results = word.callback(state, arguments, 1)
  if (not held) ~= state.mod then
    return nil, type(results) == "table" and results or nil
  end
  local key = word[state.mod and "positive_message" or "negative_message"]
  local printed = extensions.format(values.shallow_copy(arguments))
  local headline = say(key, printed)
  if not headline then
    arguments.n = arguments.n or #arguments
    headline = text .. format.arguments(arguments) .. " does not hold"
  end
  return { headline = headline }
end

return extensions

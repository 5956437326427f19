-- Builds the tree of blocks and tests while a spec file loads, and tidies up after each test.

---@type spec.Host
local host = ...
local misuse = host.load("misuse")
local spies = host.load("spies")

-- A spec may stub the global.
local error = error

---@class spec.Test
---@field name string
---@field file string
---@field line integer
---@field body function? Nil if the test is pending.

---@class spec.Block
---@field name string Empty for the root.
---@field file string? Nil for the root.
---@field line integer? Nil for the root.
---@field parent spec.Block? Nil for the root.
---@field world any
---@field order (boolean|number)? What `randomize` was given.
---@field insulation spec.Insulation?
---@field lazy_setup function[]
---@field lazy_teardown function[]
---@field setup function[]
---@field teardown function[]
---@field before_each function[]
---@field after_each function[]
---@field children (spec.Block|spec.Test)[]

local blocks = {}

---@return spec.Block
local function new_block(name, file, line)
  return {
    name = name,
    file = file,
    line = line,
    lazy_setup = {},
    lazy_teardown = {},
    setup = {},
    teardown = {},
    before_each = {},
    after_each = {},
    children = {},
  }
end

local root = new_block("")
local current = root
local collected = false
local finalizers = {}
---The spies that before_each made for the running test.
---@type spec.Spy[]
local hook_spies = {}
---The block or test whose name is still waiting for its body, as an error.
---@type string?
local bodiless

local function require_loading(name)
  if collected then
    misuse.raise(name .. " cannot be called while a test runs; move it into a describe or to the top of the file")
  end
end

---@alias spec.Declare fun(name: string|function, body?: function): any

---Makes a function that groups tests. Its body runs at once, or when given in a second call.
---@param word string
---@param run fun(block: spec.Block, body: function)
---@return spec.Declare
local function grouping(word, run)
  local function open(name, body)
    misuse.unless(type(body) == "function", word, "a function after its name", body)
    local block = new_block(name, host.where())
    block.parent = current
    table.insert(current.children, block)
    current = block
    run(block, body)
    current = block.parent
  end

  return function(name, ...)
    require_loading(word)
    if type(name) == "function" then
      return open("", name)
    end
    misuse.unless(type(name) == "string", word, "a name first", name)
    if select("#", ...) > 0 then
      return open(name, ...)
    end
    local earlier = bodiless
    bodiless = misuse.placed(word .. " needs a function after its name")
    return function(body)
      bodiless = earlier
      open(name, body)
    end
  end
end

blocks.describe = grouping("describe", function(_, body)
  body()
end)

blocks.insulate = grouping("insulate", function(block, body)
  host.load("insulation").insulate(block, body)
end)

blocks.expose = grouping("expose", function(block, body)
  host.load("insulation").expose(block, body)
end)

---Declares a test, which is pending unless it gets a body here or in a second call.
---@type spec.Declare
function blocks.it(name, body)
  require_loading("it")
  if type(name) == "function" and body == nil then
    name, body = "(no name)", name
  end
  misuse.unless(type(name) == "string", "it", "a name first", name)
  misuse.unless(body == nil or type(body) == "function", "it", "a function after its name", body)
  local file, line = host.where()
  local test = { name = name, file = file, line = line, body = body }
  table.insert(current.children, test)
  if body then
    return nil
  end
  -- A file may end in `return it("name")`. An empty table is a valid manifest, and a function is not.
  return setmetatable({}, {
    __call = function(_, later)
      misuse.unless(type(later) == "function", "it", "a function after its name", later)
      test.body = later
    end,
  })
end

---Declares a test that does not run. Inside a test, ends that test as pending.
---@param name? string The test's name, or the reason.
function blocks.pending(name)
  if type(name) == "function" then
    name = nil
  end
  misuse.unless(name == nil or type(name) == "string", "pending", "a name or a reason", name)
  if collected then
    -- selene: allow(incorrect_standard_library_use)
    error({ pending = name or "pending" }, 0)
  end
  blocks.it(name or "pending")
end

---@param name string
---@return fun(label: string|function, body?: function)
local function hook(name)
  return function(label, body)
    require_loading(name)
    if type(label) ~= "string" then
      body = label
    end
    misuse.unless(type(body) == "function", name, "a function", body or label)
    table.insert(current[name], body)
  end
end

blocks.setup = hook("setup")
blocks.teardown = hook("teardown")
blocks.lazy_setup = hook("lazy_setup")
blocks.lazy_teardown = hook("lazy_teardown")
blocks.before_each = hook("before_each")
blocks.after_each = hook("after_each")

---Shuffles what the enclosing block holds, by a seed if one is given. `false` keeps its order, even under --shuffle.
---@param choice? boolean|number
---@param seed? number
function blocks.randomize(choice, seed)
  require_loading("randomize")
  misuse.unless(
    choice == nil or type(choice) == "boolean" or tonumber(choice),
    "randomize",
    "a seed or a boolean",
    choice
  )
  current.order = choice ~= false and (tonumber(choice) or tonumber(seed) or true)
end

---Chooses the world for the tests of the enclosing describe or file.
---@param options table
function blocks.use_world(options)
  require_loading("use_world")
  if current.world ~= nil then
    misuse.raise("use_world was already called in this block; merge the two calls, or give each its own describe")
  end
  current.world = host.use_world(options)
end

---Runs `body` when the current test ends, however it ends. The last one given runs first.
---@param body function
function blocks.finally(body)
  if not collected then
    misuse.raise("finally can only be called while a test runs; use after_each or teardown here")
  end
  misuse.unless(type(body) == "function", "finally", "a function", body)
  table.insert(finalizers, body)
end

---@param node spec.Block|spec.Test
local function has_runnable_test(node)
  for _, child in ipairs(node.children or {}) do
    if has_runnable_test(child) then
      return true
    end
  end
  return node.body ~= nil
end

---Puts the lazy hooks inside the others, unless every test is pending.
---@param block spec.Block
local function merge_lazy_hooks(block)
  if #block.lazy_setup + #block.lazy_teardown == 0 or not has_runnable_test(block) then
    return
  end
  for _, body in ipairs(block.lazy_setup) do
    table.insert(block.setup, body)
  end
  for i, body in ipairs(block.lazy_teardown) do
    table.insert(block.teardown, i, body)
  end
end

local function keep_hook_spies()
  for _, spy in ipairs(spies.take()) do
    table.insert(hook_spies, spy)
  end
end

---Makes the spies of a hook last through the hook that answers it, where a spec may well revert them by name.
---@param block spec.Block
local function extend_spies(block)
  if #block.before_each > 0 then
    table.insert(block.before_each, keep_hook_spies)
  end
  if #block.setup > 0 then
    local kept = {}
    table.insert(block.setup, function()
      kept = spies.take()
    end)
    table.insert(block.teardown, function()
      spies.revert(spies.take())
      spies.revert(kept)
    end)
  end
end

---Adds the library's own hooks to a block and those in it.
---@param block spec.Block
local function complete(block)
  merge_lazy_hooks(block)
  extend_spies(block)
  if block.insulation then
    table.insert(block.setup, 1, block.insulation.enter)
    table.insert(block.teardown, block.insulation.leave)
  end
  for _, child in ipairs(block.children) do
    if child.children then
      complete(child --[[@as spec.Block]])
    end
  end
end

---Ends loading. Spies made so far stay for the whole file.
---@return spec.Block root
function blocks.collect()
  if bodiless then
    error(bodiless, 0)
  end
  collected = true
  spies.take()
  complete(root)
  return root
end

---Runs every `finally` and reverts the latest spies. Then it calls `last`, and raises the first error among them, if any.
---@param last function
local function wind_up(last)
  local failed, first_error = false, nil
  while #finalizers > 0 do
    local ok, problem = pcall(table.remove(finalizers))
    if not ok and not failed then
      failed, first_error = true, problem
    end
  end
  spies.revert(spies.take())
  last()
  if failed then
    error(first_error, 0)
  end
end

local revert_hook_spies = spies.revert_later({})

---Ends the body of a test.
function blocks.finish_body()
  wind_up(function()
    revert_hook_spies = spies.revert_later(hook_spies)
    hook_spies = {}
  end)
end

---Ends a test whose after_each hooks have run.
function blocks.finish_test()
  wind_up(revert_hook_spies)
end

return blocks

--# selene: allow(global_usage)
-- The spec library, in busted's dialect. The runner runs this file and then a spec file, and calls `collect` for the
-- tree of tests. In each test it calls `finish_body` before the after_each hooks, and `finish_test` after them.

---@class spec.Host
---@field file fun(name: string): function Another file of this library, which has not run.
---@field where fun(): string, integer The file and line of the innermost caller outside this library.
---@field suggest fun(word: string, candidates: string[]): string? The candidate that `word` may have meant.
---@field use_world fun(options: table): any Validates the options, and returns what the runner needs of them.
---@field sweep fun(options: table): table Plays seeded runs, and returns their statistics.
---@field assigned table<string, boolean> The globals that the spec file assigns to.
local host = ...

---@type table<string, any>
local loaded = {}

--- Runs another file of this library, once, and returns its result.
---@param name string
---@return any
function host.load(name)
  if loaded[name] == nil then
    loaded[name] = host.file(name)(host)
  end
  return loaded[name]
end

local blocks = host.load("blocks")

local globals = {
  describe = blocks.describe,
  context = blocks.describe,
  it = blocks.it,
  pending = blocks.pending,
  setup = blocks.setup,
  teardown = blocks.teardown,
  before_each = blocks.before_each,
  after_each = blocks.after_each,
  finally = blocks.finally,
  use_world = blocks.use_world,
  sweep = host.sweep,
  spy = host.load("spies").spy,
  stub = host.load("stubs"),
  assert = host.load("assert"),
}
for name, value in pairs(globals) do
  _G[name] = value
end

-- A spec that has a global of its own by one of these names finds it nil at first, as `mock = mock or {}` needs.
local yielding = {
  test = blocks.it,
  spec = blocks.it,
  insulate = blocks.insulate,
  expose = blocks.expose,
  randomize = blocks.randomize,
  strict_setup = blocks.setup,
  strict_teardown = blocks.teardown,
  lazy_setup = blocks.lazy_setup,
  lazy_teardown = blocks.lazy_teardown,
  match = host.load("match"),
  mock = host.load("mocks"),
}
for name, value in pairs(yielding) do
  globals[name] = value
  if not host.assigned[name] then
    _G[name] = value
  end
end

host.load("modules").offer(globals)

return blocks.collect, blocks.finish_body, blocks.finish_test

# The globals of features and specs, for selene. Their members are checked by the language server
# and by `runner check`.
base: lua51
globals:
  define: { any: true }
  action: { any: true }
  world: { any: true }
  wait: { any: true }
  vec3: { any: true }
  log: { any: true }
  data: { any: true }

  # Any value can be raised.
  error:
    args:
      - { type: any, required: false }
      - { type: number, required: false }

  # Specs
  describe: { any: true }
  context: { any: true }
  insulate: { any: true }
  expose: { any: true }
  randomize: { any: true }
  it: { any: true }
  test: { any: true }
  spec: { any: true }
  pending: { any: true }
  setup: { any: true }
  teardown: { any: true }
  strict_setup: { any: true }
  strict_teardown: { any: true }
  lazy_setup: { any: true }
  lazy_teardown: { any: true }
  before_each: { any: true }
  after_each: { any: true }
  finally: { any: true }
  use_world: { any: true }
  sweep: { any: true }
  spy: { any: true }
  stub: { any: true }
  mock: { any: true }
  match: { any: true }
  assert: { any: true }

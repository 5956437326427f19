-- Whatever a script does in between, the handlers hear of each application and each removal, once and in that order.
local heard, applied
define.tags({ "Damage" })
define.attributes("stats", {
  Health = {
    base = 100,
    min = 0,
    on_empty = function(entity)
      entity:destroy()
    end,
  },
})
define.pawn("rat", { attributes = { "stats" } })
define.effect("hit", { tags = { "Damage" }, modifiers = { { attribute = "Health", add = { value = "amount" } } } })
define.effect("ward", { duration = 5 })
define.effect("fizzle", {
  duration = 5,
  on_apply = function(ctx)
    ctx.handle:remove()
  end,
})
define.effect("lifetime", {
  duration = 1,
  on_remove = function(ctx)
    ctx.target:destroy()
  end,
})

local rat
before_each(function()
  heard, applied = {}, nil
  rat = world:spawn("rat")
end)

describe("applied", function()
  it("is told what an instant effect was, though its handle is never active", function()
    local source, seen = world:spawn("rat")
    function applied(_, h)
      seen = { h.active, h.effect, h.source, h.level, h.tags, h.values }
    end
    local handle = rat:apply("hit", { source = source, level = 3, values = { amount = -1 } })
    assert.same({ false, "spec:hit", source, 3, { "Damage" }, { amount = -1 } }, seen)
    assert.is_nil(handle.effect)
  end)

  it("hears of a killing blow, while its target can be read", function()
    rat:apply("hit", { values = { amount = -500 } })
    assert.same({ "applied spec:hit at 0", "destroy" }, heard)
  end)

  it("comes before removed, for an effect that removes itself", function()
    rat:apply("fizzle")
    assert.same({ "applied spec:fizzle at 100", "removed spec:fizzle at 100" }, heard)
  end)

  it("is heard by every feature, though an earlier handler destroys the target", function()
    function applied(target)
      target:destroy()
    end
    rat:apply("ward")
    assert.same({ "applied spec:ward at 100", "destroy", "removed spec:ward at 100" }, heard)
  end)
end)

it("removed hears of an effect whose on_remove destroys the target", function()
  rat:apply("lifetime")
  world:advance(1)
  assert.same({ "applied spec:lifetime at 100", "removed spec:lifetime at 100", "destroy" }, heard)
end)

return {
  actions = {
    action.on_effect({}, {
      applied = function(target, handle)
        return applied and applied(target, handle)
      end,
    }, { priority = 1 }),
    action.on_effect({}, {
      applied = function(target, handle)
        table.insert(heard, ("applied %s at %d"):format(handle.effect, target:get("Health")))
      end,
      removed = function(target, effect)
        table.insert(heard, ("removed %s at %d"):format(effect, target:get("Health")))
      end,
    }),
    action.on_destroy(function()
      table.insert(heard, "destroy")
    end),
  },
}

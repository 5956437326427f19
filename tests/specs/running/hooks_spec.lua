local heard, hooks
define.tags({ "Shielded", "Cleansed", "Silenced", "Fleeting" })
define.attributes("stats", { Health = 100, Armour = 0 })
define.pawn("dummy", { attributes = { "stats" } })

local function hook(name)
  return function(ctx, reason)
    table.insert(heard, name .. " " .. (reason or ctx.stacks))
    if hooks[name] then
      hooks[name](ctx)
    end
  end
end

local function hooked(name, fields)
  fields.on_apply, fields.on_stack, fields.on_remove = hook("apply"), hook("stack"), hook("remove")
  define.effect(name, fields)
end

hooked("shield", {
  duration = 2,
  grants_tags = { "Shielded" },
  modifiers = { { attribute = "Armour", add = 5 } },
  requires = { remove = "Cleansed", ongoing = { none = "Silenced" } },
  stacking = { limit = 3, expire = "one" },
})
hooked("drain", {
  duration = 2,
  period = 1,
  execute_on_apply = true,
  modifiers = { { attribute = "Health", add = { value = "amount", default = -1 } } },
  execute = hook("execute"),
})
hooked("flash", { duration = 1, grants_tags = { "Fleeting" } })
hooked("plain", { duration = 1 })

local e
before_each(function()
  heard, hooks = {}, {}
  e = world:spawn("dummy")
end)

describe("the hooks of a lasting effect", function()
  it("hear it come, each change of its stacks, and its end", function()
    local shield = e:apply("shield")
    e:apply("shield", { stacks = 2 })
    e:apply("shield") -- at the limit, so nothing changes
    shield:remove(1)
    shield:set_stacks(2)
    world:advance(4)
    assert.same({ "apply 1", "stack 3", "stack 2", "stack 1", "remove expired" }, heard)
  end)

  it("find it on in on_apply, and off in on_remove, where its data can still be read", function()
    local seen = {}
    function hooks.apply(ctx)
      ctx.handle.data.left = 30
      seen.on = { e:has_tag("Shielded"), e:get("Armour"), ctx.handle.active }
    end
    function hooks.remove(ctx)
      seen.off = { e:has_tag("Shielded"), e:get("Armour"), ctx.handle.active, ctx.handle.data.left }
    end
    local shield = e:apply("shield")
    shield:remove()
    assert.same({ on = { true, 5, true }, off = { false, 0, false, 30 } }, seen)
    assert.is_nil(shield.data)
  end)

  it("hear of a removal by a tag, and by the target's destruction", function()
    e:apply("shield")
    e:add_tag("Cleansed")
    e:apply("plain")
    e:destroy()
    assert.same({ "apply 1", "remove removed", "apply 1", "remove removed" }, heard)
  end)

  it("do not hear of inhibition", function()
    e:apply("shield")
    e:add_tag("Silenced")
    e:remove_tag("Silenced")
    assert.same({ "apply 1" }, heard)
  end)

  it("run on_apply before the first execution, which takes its changes and has the handle", function()
    local handle
    function hooks.apply(ctx)
      ctx.handle:set_value("amount", -7)
    end
    function hooks.execute(ctx)
      handle = ctx.handle
    end
    assert.equal(e:apply("drain"), handle)
    assert.same({ "apply 1", "execute 1" }, heard)
    assert.equal(93, e:get("Health"))
  end)

  it("come in order even if a listener removes the effect at once", function()
    assert.is_false(e:apply("flash").active)
    assert.same({ "apply 1", "remove removed" }, heard)
  end)
end)

describe("a hook that", function()
  it("removes its own effect stops the execution", function()
    function hooks.apply(ctx)
      ctx.handle:remove()
    end
    function hooks.remove(ctx)
      assert.is_false(ctx.handle:remove())
    end
    assert.is_false(e:apply("drain").active)
    assert.same({ "apply 1", "remove removed" }, heard)
    assert.equal(100, e:get("Health"))
  end)

  for _, name in ipairs({ "apply", "stack", "remove" }) do
    it("destroys its target in on_" .. name .. " hears of the end once", function()
      hooks[name] = function(ctx)
        ctx.target:destroy()
      end
      local shield = e:apply("shield")
      shield:set_stacks(2)
      shield:remove()
      assert.is_false(e.exists)
      assert.equal("remove removed", table.remove(heard))
      assert.is_nil(table.concat(heard):find("remove"))
    end)
  end

  it("fails is reported with its place, and the effect goes on", function()
    function hooks.apply()
      error("oops")
    end
    assert.is_true(e:apply("shield").active)
    assert.matches("oops", world:take_faults()[1].message)
  end)

  it("applies effects without end is stopped", function()
    function hooks.apply(ctx)
      ctx.target:apply("plain")
      ctx.target:apply("plain")
    end
    e:apply("plain")
    assert.matches("nested more than 16 deep", world:take_faults()[1].message)
  end)

  it("brings back and removes its effect without end is stopped", function()
    function hooks.remove(ctx)
      ctx.target:apply("plain"):remove()
    end
    e:apply("plain"):remove()
    assert.matches("nested more than", world:take_faults()[1].message)
  end)

  it("adds stacks without end is stopped", function()
    function hooks.stack(ctx)
      ctx.handle:set_stacks(ctx.stacks + 1)
    end
    e:apply("plain"):set_stacks(2)
    assert.matches("nested more than", world:take_faults()[1].message)
  end)

  it("renews its effect as its target is destroyed is refused", function()
    local refusal
    function hooks.remove(ctx)
      refusal = select(2, ctx.target:apply("plain"))
    end
    e:apply("plain")
    e:destroy()
    assert.equal("destroyed", refusal)
  end)
end)

return {
  actions = {
    action.on_tag("Fleeting", function(entity)
      entity:remove_effects("Fleeting")
    end),
  },
}

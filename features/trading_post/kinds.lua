-- What a game writes to have a trader. Each names the pawn that it is for, so a mod adds one without a patch.
define.kind("trade_ware", {
  description = "Something that a trader sells, one at a time.",
  fields = {
    trader = "pawn",
    item = "item",
    price = "integer",
    stock = "integer?", -- left out, it never runs out
  },
})

define.kind("trade_bid", {
  description = "What a trader pays for one item with a tag. Of several that fit, the highest counts.",
  fields = { trader = "pawn", tag = "tag", price = "integer", per_affix = { type = "integer", default = 0 } },
})

define.kind("trade_topic", {
  description = "Something to ask a trader, and the answer.",
  fields = {
    trader = "pawn",
    after = { kind = "trade_topic", optional = true }, -- left out, it follows the greeting
    question = "string",
    answer = "string",
  },
})

local kinds = {}

---@param kind string
---@param trader lyrebird.Entity
---@return table[] definitions Those for this trader, in the order that they were defined.
function kinds.of(kind, trader)
  local found = {}
  for _, definition in ipairs(world:definitions(kind)) do
    if definition.trader == trader.definition then
      table.insert(found, definition)
    end
  end
  return found
end

return kinds

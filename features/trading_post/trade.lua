-- The rules of buying and selling.
local bag = require("@screen_kit/bag")
local coin = require("trader").coin

local trade = {}

---@class trading_post.Ware
---@field id string
---@field item string
---@field price integer
---@field stock? integer

---@param trader lyrebird.Entity
---@param ware trading_post.Ware
---@return integer? left Nil if it never runs out.
function trade.left(trader, ware)
  local sold = assert(trader:component("stall")).sold[ware.id] or 0
  return ware.stock and math.max(0, ware.stock - sold)
end

---@param bids { tag: string, price: integer, per_affix: integer }[]
---@param stack lyrebird.Item
---@return integer price For one of the stack: 0 if it is worn, or if no bid fits.
function trade.offer(bids, stack)
  local best = 0
  for _, bid in ipairs(bids) do
    if not stack.equipped and stack:has_tag(bid.tag) then
      best = math.max(best, bid.price + bid.per_affix * #stack.affixes)
    end
  end
  return best
end

---@param hero lyrebird.Entity
---@param trader lyrebird.Entity
---@param ware trading_post.Ware
---@return true? bought
function trade.buy(hero, trader, ware)
  local sold = assert(trader:component("stall")).sold
  local bought = bag.exchange(hero, { [coin] = ware.price }, ware.item, 1)
  if bought then
    sold[ware.id] = (sold[ware.id] or 0) + 1
  end
  return bought
end

---@param hero lyrebird.Entity
---@param stack lyrebird.Item
---@param price integer
---@return true? sold
function trade.sell(hero, stack, price)
  local sold = bag.exchange(hero, { [stack] = 1 }, coin, price)
  return sold
end

return trade

-- Paying with items, and for them. What is worn is never spent.
local bag = {}

---@param hero lyrebird.Entity
---@param item string
---@return lyrebird.Item[] stacks Those with the fewest affixes first, so that the best is spent last.
local function spare_stacks(hero, item)
  local stacks = {}
  for _, stack in ipairs(hero:items()) do
    if stack.id == item and not stack.equipped then
      table.insert(stacks, stack)
    end
  end
  table.sort(stacks, function(a, b)
    return #a.affixes < #b.affixes
  end)
  return stacks
end

---@param hero lyrebird.Entity
---@param item string
---@return integer count How many it has and does not wear.
function bag.spare(hero, item)
  local count = 0
  for _, stack in ipairs(spare_stacks(hero, item)) do
    count = count + stack.count
  end
  return count
end

---@param hero lyrebird.Entity
---@param cost table<string|lyrebird.Item, integer>
---@return { stack: lyrebird.Item, count: integer }[]? shares What each stack pays, or nil if they do not add up.
local function share_out(hero, cost)
  local shares = {}
  for item, owed in pairs(cost) do
    local stacks = type(item) == "string" and spare_stacks(hero, item) or { item }
    for _, stack in ipairs(stacks) do
      local count = math.min(owed, stack.count)
      if count > 0 then
        table.insert(shares, { stack = stack, count = count })
      end
      owed = owed - count
    end
    if owed > 0 then
      return nil
    end
  end
  return shares
end

---Tells other features, such as the one that puts on a better weapon, of a stack that came from no pickup.
---@param hero lyrebird.Entity
---@param stack lyrebird.Item|string|nil What `give` returned.
function bag.received(hero, stack)
  hero:send("Event.Item.Received", { item = stack })
end

---Swaps some of a hero's items for new ones, all or nothing.
---@param hero lyrebird.Entity
---@param cost table<string|lyrebird.Item, integer> Counts, by an item's ID or by one of the hero's stacks.
---@param item string
---@param count integer
---@return true? done
---@return string? reason `missing` or `full`.
function bag.exchange(hero, cost, item, count)
  local shares = share_out(hero, cost)
  if not shares then
    return nil, "missing"
  end

  -- The cost goes first, since it may free the room for the goods. Its receipts bring it back if it does not.
  local receipts = {}
  for _, share in ipairs(shares) do
    local receipt = assert(share.stack:export())
    receipt.count = share.count
    table.insert(receipts, receipt)
    hero:take(share.stack, share.count)
  end

  local given, stack = hero:give(item, count)
  if not given then
    for _, receipt in ipairs(receipts) do
      hero:import_item(receipt)
    end
    return nil, "full"
  end
  bag.received(hero, stack)
  return true
end

return bag

local sums = {}

function sums.add(a, b)
  local sum = a + b -- @add
  return sum -- @sum
end

function sums.shapes(first, ...)
  local a, b = 1, 2 -- @shapes
  a, b = b, a -- @swap
  local copy = a -- @copy
  local other = b -- @other
  for key, value in pairs({ x = 5 }) do -- @for
    local a = key .. value -- @shadow
    copy = a -- @inner
  end
  -- @comment

  if copy then -- @if
    local gone = 1
    other = other + gone
  end
  local list = { -- @list
    sums.add(1, 2), -- @item
    select("#", ...),
  }
  return sums.add(first, #list) -- @tail
end

return sums

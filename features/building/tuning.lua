-- Seconds and centimetres.
return {
  grid = 300, -- the width of a foundation, and the height of a storey
  thickness = 20,
  build_range = 800,
  double_click = { seconds = 0.5, degrees = 5 }, -- a second click this soon, with the aim this near, builds nothing
  demolition_range = 400,
  refund = 0.5, -- of a piece's cost, rounded down
  door_open_for = 3,
}

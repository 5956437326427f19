return {
  kept = 30, -- lines of history
  shown_for = 90, -- seconds, after which a line no longer covers the game
  longest = 120, -- characters in a line
  burst = 3, -- lines that a player may say at once
  pause = 2, -- seconds for each line after those
}

return {
  kept = 30, -- lines of history
  longest = 120, -- characters in a line
  burst = 3, -- lines that a player may say at once
  pause = 2, -- seconds for each line after those
}

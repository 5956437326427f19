-- Kills and deaths are keyed by player, because pawns come and go. `result` is nil until the match is won.
return define.state({ kills = {}, deaths = {} })

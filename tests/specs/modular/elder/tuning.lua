return { cooldown = 4, boost = 1, step = 1 }

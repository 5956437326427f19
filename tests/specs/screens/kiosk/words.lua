return { greeting = "Hello ", screens = { "door", "shelf" } }

return { torch = "torch", mail = "mail", diary = "diary", fame = "Fame", vest = "vest", old_vest = "jerkin" }

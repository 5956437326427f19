return { torch = "torch", mail = "mail", diary = "diary", fame = "Fame" }

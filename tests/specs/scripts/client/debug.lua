return "the feature's own"

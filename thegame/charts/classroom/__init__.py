"""The classroom's charts. Their axes never move, and an exact value is drawn only once it is revealed."""

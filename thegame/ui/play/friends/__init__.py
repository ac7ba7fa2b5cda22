"""Play at a shared table: the same seat, coach and felt, with the game kept by the server."""

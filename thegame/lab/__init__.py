"""The arena, where bots play many deals."""

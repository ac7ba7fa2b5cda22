"""All that is kept, in one SQLite file: games, progress, rooms and tables."""

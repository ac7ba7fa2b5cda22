"""The rules, what a seat knows, the deal and the file format. Standard library only."""

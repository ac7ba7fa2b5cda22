"""The compiled search, its value network and the exact solver."""

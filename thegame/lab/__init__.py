"""Measuring and training: the arena, self-play and benchmarks."""

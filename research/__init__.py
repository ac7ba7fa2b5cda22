"""The workshop: training, studies, puzzle mining and benchmarks. Run `uv run python -m research --help`."""

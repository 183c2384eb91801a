"""Each module is one benchmark; `python -m benchmarks` runs them all."""

"""`python -m benchmarks` times every feature, and `python -m benchmarks.NAME` one subject."""

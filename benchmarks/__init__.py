"""Speed and memory figures, each beside a baseline. Run one as `python -m benchmarks.NAME`."""

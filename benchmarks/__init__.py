"""Timings of the installed `slopebook` command. `python -m benchmarks` runs them."""

"""The benchmark. `make bench` runs it and rewrites the figures in docs/performance.md."""

"""`python -m tests.benchmarks` measures the real server. See docs/performance.md."""

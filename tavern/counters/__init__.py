"""Counters and clocks: named numbers for gold, torches and house rules."""

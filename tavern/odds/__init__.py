"""Exact odds: the question that each game answers, its page and its command."""

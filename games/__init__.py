"""One Django app per game. No game imports another, and the core imports none."""

"""What is stored for every game, and the actions that every game shares."""

"""Who is asking: a GM signed in by link, or a player's browser known by its cookie."""

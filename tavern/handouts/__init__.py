"""Letters, maps and portraits, for the screen or for chosen phones."""

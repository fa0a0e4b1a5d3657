"""What each device shows: parts, the regions that they fill, and the views that serve them."""

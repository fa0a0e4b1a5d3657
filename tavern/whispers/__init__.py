"""Whispers, and revealing them and secret rolls later."""

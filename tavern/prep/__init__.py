"""Preparing between game nights: the admin."""

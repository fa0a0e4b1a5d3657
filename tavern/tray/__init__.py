"""The dice tray, for any roll that a game has no button for."""

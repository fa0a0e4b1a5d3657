"""The people in the room: the pause card, the wifi code and the table card."""

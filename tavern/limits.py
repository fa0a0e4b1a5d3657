"""Every limit that all games share. Each is well above real use."""

NAME = 40
TITLE = 80
LINE = 200
PROSE = 4000

BONUS = 20
SEATS = 24
ROWS = 2000
KEY = 64
TYPED_FACES = 1000

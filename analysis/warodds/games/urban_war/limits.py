"""The least and the most that each stat may be."""

STAT = (1, 10)
SIZE = (1, 6)
MOVE = (1, 20)
CALIBRE = (0, 5)
FIRST_STRIKE = (-5, 10)
SHOTS = (1, 8)
RANGE = (1, 48)
LARGEST_TEMPLATE = 12

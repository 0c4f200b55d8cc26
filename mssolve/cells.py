"""The values of a position's cells. 0 to 8 are the numbers of opened ones."""

COVERED = 9
FLAG = 10

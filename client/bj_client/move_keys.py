"""The letter for each move: the key that plays it, and its mark in the chart."""

MOVE_KEYS = {"hit": "h", "stand": "s", "double": "d", "split": "p", "surrender": "r"}

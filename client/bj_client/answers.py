"""Short answers: yes and no, and each move's letter, which is its key and its mark in the chart."""

MOVE_KEYS = {"hit": "h", "stand": "s", "double": "d", "split": "p", "surrender": "r"}
YES_OR_NO = {"y": True, "yes": True, "n": False, "no": False}
HIT_OR_STAY = YES_OR_NO | {"h": True, "hit": True, "s": False, "stay": False, "stand": False}

"""`bj-lab`: measure any rule set, check a history file, or fill a table with bots."""

"""Lessons from play: `lesson` judges rounds, and `journal` keeps and sums up the player's own."""

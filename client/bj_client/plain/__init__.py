"""The plain dialogue: text with no escape codes, for pipes, scripts and screen readers."""

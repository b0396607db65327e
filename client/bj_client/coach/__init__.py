"""The exact value of each move. Only `dealer`, `odds` and `chart` need NumPy, and they are imported on first use."""

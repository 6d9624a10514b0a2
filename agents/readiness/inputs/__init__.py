"""Reading what the rules need. Start at `snapshots.py`."""

"""Reading what the rules need. Start at `records.py` and `snapshots.py`."""

"""From a snapshot to a decision. Start at `decide.py`."""

"""Judging a finished activity. docs/debrief.md gives the grounds for each figure."""

"""Judging a finished activity. docs/science.md gives the grounds for each figure."""

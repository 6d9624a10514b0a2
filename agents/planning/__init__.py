"""Seasons, and choosing, moving and repairing workouts."""

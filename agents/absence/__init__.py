"""Noticing that no training is coming in, and asking why."""

"""Reads a training session of Polar Flow's account export, with its samples."""

from training.readers.polar.sessions import is_polar_session, read_polar_session

__all__ = ["is_polar_session", "read_polar_session"]

"""Reads a training session of Polar Flow's account export, with its samples."""

"""Soigneur's coaching, a folder for each feature."""

"""Checking a model's words against the product's own. Whatever cannot be read is rejected."""

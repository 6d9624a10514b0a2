"""What Soigneur makes of a finished activity, and what it remembers of it."""

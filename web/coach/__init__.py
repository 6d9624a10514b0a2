"""The coach's site, at /coach/."""

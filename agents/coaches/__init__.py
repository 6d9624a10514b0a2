"""What a coach sees of their athletes, and does to their plans."""

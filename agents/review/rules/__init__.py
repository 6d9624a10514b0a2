"""What a week comes to, and how a coach would say it. No Django, clock or I/O."""

"""Reading a week for the rules."""

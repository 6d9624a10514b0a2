"""What every client of an outside service shares."""

"""Days of worse nights or check-ins: questions, a recovery week, and advice to seek care."""

"""Outside services, a folder for each."""

"""Commands, backups and the demo."""

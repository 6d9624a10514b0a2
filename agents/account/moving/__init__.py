"""Making an account from the export of another site. `importing` is the way in."""

"""The operator’s pages. They show how the site is working, and nothing of what it decided."""

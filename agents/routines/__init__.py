"""A routine to go with each recovery or mobility workout."""

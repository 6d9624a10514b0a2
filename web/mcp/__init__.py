"""The Model Context Protocol, for an athlete’s own assistant."""

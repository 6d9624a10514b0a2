"""The models of ability. docs/science.md gives the grounds for each figure."""

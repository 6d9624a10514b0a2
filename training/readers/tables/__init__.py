"""Reads tables as people and spreadsheets save them, knowing nothing of what they are about.

`layout.read_table` turns bytes into a header and rows. `dates`, `times`, `numbers`, `durations`
and `flags` each look at a whole column to settle how it is spelled, and give a parser for its
cells, which `Column.read` applies. A cell that cannot be read raises `BadCell` and becomes a
warning. A column that could be read in two ways raises `UnreadableFile`.
"""

"""Reads the tables and JSON that other services export. docs/importing.md is their manual.

Each vendor's module describes its files as `Layout`s: the headings that give a file away, and a
function from its `Sheet` to records. `catalogue` finds the layout that fits a header and applies
it. JSON is first flattened to a table by `entries`, so that one layout serves both forms.
"""

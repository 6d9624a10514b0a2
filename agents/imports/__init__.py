"""Importing files, reporting on them, and undoing an import."""

"""The daily call: GO, MODIFY or REST, with its caps and its receipt."""

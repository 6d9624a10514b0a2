"""Plans as coaches and books write them: free names, grids of weeks, and calendars."""

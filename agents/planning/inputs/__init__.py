"""Reading what the planner's rules need."""

"""Showing the plan in Google Calendar. What changes the plan is in `agents.planning`."""

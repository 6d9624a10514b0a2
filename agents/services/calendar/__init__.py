"""Busy time from any calendar that has an iCalendar address. Nothing is ever written there."""

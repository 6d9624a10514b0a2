"""Running a LangGraph graph. Each feature has its own `graph.py`."""

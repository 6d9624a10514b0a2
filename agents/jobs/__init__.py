"""The tick, the worker, and what each kind of job does."""

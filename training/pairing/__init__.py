"""Which activities were which workouts. Pure: it is given rows that `training.plan` has read."""

"""Changes to workouts: proposing, approving, rejecting and undoing them."""

"""What an athlete can do: thresholds estimated from training, levels, and predictions."""

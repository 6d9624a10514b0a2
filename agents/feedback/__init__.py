"""How well the coaching works: the scorecard, the backtest, lessons and experiments."""

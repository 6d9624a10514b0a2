"""Apple Health's export.xml: its workouts, and each day's HRV, resting heart rate and sleep."""

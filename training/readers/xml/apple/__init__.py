"""Apple Health's export.xml: HRV, resting heart rate and sleep, as one record a day."""

"""From a device's samples and claims to an activity, whichever format they came in."""

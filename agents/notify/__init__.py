"""Messages to athletes, coaches and maintainers."""

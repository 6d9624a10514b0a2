"""Clients of the services that know about an athlete’s rides and recovery."""

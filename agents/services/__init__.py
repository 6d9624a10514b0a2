"""Outside services, a folder for each, with its class in `service.py`. The files are shared."""

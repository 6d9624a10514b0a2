"""The athlete's pages, a folder for each."""

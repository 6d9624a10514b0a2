"""Finding the parts of a recording that are not training, or that a sensor got wrong.

No rule reads a threshold, so an FTP that is entered far too low makes no ride look false.
"""

import os

NO_BOARDS = {"BITARCADE_DRIVES": os.pathsep, "BITARCADE_PORTS": ","}
"""An environment in which no real board is found. Windows would drop an empty variable."""

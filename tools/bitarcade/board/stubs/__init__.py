"""The back end that runs a program as ordinary Python, on sim_stubs/."""

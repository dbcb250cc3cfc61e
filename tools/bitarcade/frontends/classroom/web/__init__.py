"""The server process: HTTP routes, access control, and a worker process for each tab."""

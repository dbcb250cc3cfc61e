"""The classroom page: a web server, and a worker process with its own boards for each tab.

    page <-WebSocket-> server, tab <-JSON lines-> worker, session -> player -> take -> Board

The routes and messages are private to the page, which ships with them.
"""

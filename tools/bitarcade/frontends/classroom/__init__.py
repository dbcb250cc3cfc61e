"""The classroom page: a web server, and a worker process with its own boards for each tab.

    page <-WebSocket-> server, tab <-JSON lines-> worker, session -> playback -> run -> Board

The /api routes and the page's bookmarks are stable. The socket's messages are private to the
page, which ships with them.
"""

"""Editing in the page. The browser keeps the edits, and sends them with each request."""

"""The worker process: one tab's boards, their inputs, and play, pause and rewind."""

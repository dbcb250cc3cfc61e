"""From a class's download to each pupil's programs, for `check` and `mark` alike."""

"""An assignment's own check, for pupils who cannot run pytest."""


def try_cases(rule: object) -> None:
    """In a hex for the Python Editor, print the first case that the rule gets wrong.

    `build --editor` puts firmware/editor/case_checker.py in its place. In any other hex this
    does nothing, since pytest has the cases there and a V1 has no memory to spare for them.
    """

"""The table of numbers that a `# page: table` marker puts on a decision's card."""

from collections.abc import Mapping

from bitarcade.frontends.classroom.inspecting.markers import Marker
from bitarcade.frontends.classroom.inspecting.variables import number, short
from bitarcade.frontends.classroom.messages import Json

MOST_ROWS = 25
MOST_COLUMNS = 9


def describe_table(marker: Marker, scope: Mapping[str, object]) -> Json | None:
    """None unless the variable holds rows of numbers that all have the same columns.

    Each row is (label, whether it is in use, cells). A cell is its text and its share of the row.
    """
    name, index = marker.names
    rows = [
        (key, dict(_items(row, MOST_COLUMNS))) for key, row in _items(scope.get(name), MOST_ROWS)
    ]
    columns = list(rows[0][1]) if rows else []
    headings = marker.meanings or [_label(column) for column in columns]
    if not columns or len(headings) != len(columns) or index not in scope:
        return None
    shown = []
    for key, row in rows:
        values = [value for column in columns if (value := number(row.get(column))) is not None]
        if not len(values) == len(row) == len(columns):
            return None
        total = sum(max(value, 0) for value in values) or 1
        cells = [(short(value), max(value, 0) / total) for value in values]
        shown.append((_label(key), _label(key) == _label(scope[index]), cells))
    return {"name": name, "headings": [index, *headings], "rows": shown}


def _items(value: object, most: int) -> list[tuple[object, object]]:
    """The keys and values of a dictionary, list or tuple. Empty for anything else, or too many."""
    if type(value) is dict and len(value) <= most:
        return list(value.items())
    if (type(value) is list or type(value) is tuple) and len(value) <= most:
        return list(enumerate(value))
    return []


def _label(key: object) -> str:
    return short(key).strip("'")

"""The requests that the page's editor makes."""

import json

from tests.frontends.classroom.helpers import ask


def draft(text, entry="game.py", **others):
    files = {entry: text} | {f"{name}.py": code for name, code in others.items()}
    return {"entry": entry, "files": {n: t for n, t in files.items() if t is not None}, "data": {}}


def post(server, route, order, secret=None):
    body = order if isinstance(order, bytes) else json.dumps(order)
    path = f"/api/{route}{'&' if '?' in route else '?'}secret={secret or server.secret}"
    status, _, answer = ask(server, path, body, Origin=server.origin)
    return status, json.loads(answer) if answer.startswith(b"{") else answer


def save(server, edits, began_as, program="*"):
    return post(server, "edit/save", {"program": program, "draft": edits, "beganAs": began_as})


def save_as(server, name, edits, program="+new"):
    return post(server, "edit/save", {"program": program, "draft": edits, "as": name})

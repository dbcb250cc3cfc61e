"""Keeps other sites out, and lets only the person who started the server run or write new code."""

import hmac

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler

from bitarcade import limits
from bitarcade.errors import BitarcadeError
from bitarcade.frontends.classroom.messages import problem

SECRET = web.AppKey("secret", str)

_EDITING = "/api/edit/"
_NAMES = ("127.0.0.1", "localhost")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


@web.middleware
async def refuse_strangers(request: web.Request, handler: Handler) -> web.StreamResponse:
    """A foreign Host is a rebound DNS name, and a foreign Origin is another site's script."""
    port = (request.get_extra_info("sockname") or (None, None))[1]
    host = request.headers.get(hdrs.HOST, "").lower()
    if host not in [name if port == 80 else f"{name}:{port}" for name in _NAMES]:
        raise web.HTTPForbidden(text=f"Open this page as http://127.0.0.1:{port}/\n")
    origin = request.headers.get(hdrs.ORIGIN)
    only_reads = request.method in (hdrs.METH_GET, hdrs.METH_HEAD)
    needs_origin = not only_reads or hdrs.UPGRADE in request.headers
    if origin != f"http://{host}" and (origin is not None or needs_origin):
        raise web.HTTPForbidden(text="Only the classroom page itself may ask for this.\n")
    return await handler(request)


def may_edit(request: web.Request) -> bool:
    given = request.query.get("secret", "").encode(errors="replace")
    return hmac.compare_digest(given, request.app[SECRET].encode())


def no_secret() -> BitarcadeError:
    return BitarcadeError(
        "this page may not change code.",
        "To edit, open the whole address that bitarcade demo printed, with its secret.",
    )


@web.middleware
async def guard_editing(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Code runs with the user's rights, and others on this computer can reach the server."""
    if may_edit(request):
        return await handler(request.clone(client_max_size=limits.HEX_BYTES))
    if request.path.startswith(_EDITING):
        return web.json_response({"error": problem(no_secret())}, status=403)
    return await handler(request)


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)

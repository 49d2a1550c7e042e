"""The routes."""

import mimetypes
from collections.abc import Collection
from pathlib import Path
from typing import Any, get_type_hints

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp

from cluegrid import __version__
from cluegrid.api.intake import ready_endpoint
from cluegrid.generating.themes import theme_names
from cluegrid.language.messages import data_file, languages
from cluegrid.rendering.markup import sheet_style
from cluegrid.service import handlers, requests
from cluegrid.service.handlers import ROUTES, Handler
from cluegrid.web.guard import Guard, refusal
from cluegrid.web.workers import Workers


def create_app(workers: Workers, names: Collection[str], any_address: bool, assist: bool) -> ASGIApp:
    # The usual documentation pages load their scripts from another site.
    app = FastAPI(title="cluegrid", version=__version__, docs_url=None, redoc_url=None)
    endpoint = ready_endpoint() if assist else None
    routes = ROUTES | ({"assist": handlers.assist} if assist else {})
    for name, handler in routes.items():
        _add_route(app, name, handler, workers)

    @app.get("/api/model")
    def model() -> dict[str, str | None]:
        """Where /api/assist sends a text. Without `serve --assist`, these are null."""
        return {"model": endpoint.model if endpoint else None, "host": endpoint.host if endpoint else None}

    @app.get("/api/catalogue")
    def catalogue() -> dict[str, Any]:
        """For each language, its themes and its example puzzles."""
        return {
            code: {"themes": theme_names(code), "examples": data_file(code, "examples")["example"]}
            for code in languages()
        }

    @app.get("/sheet.css", include_in_schema=False)
    def sheet() -> Response:
        return Response(sheet_style("auto"), media_type="text/css")

    @app.exception_handler(RequestValidationError)
    def invalid(_: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        if first["type"] == "json_invalid":
            return refusal(422, f"the body is not valid JSON, at character {first['loc'][-1]}")
        if first["type"] == "tuple_type":
            first["msg"] = 'should be a pair, such as ["Pets", "cat"]'
        if len(first["loc"]) == 1:
            return refusal(422, "the body must be a JSON object, sent as application/json")
        return refusal(422, f"{'.'.join(map(str, first['loc'][1:]))[:100]}: {first['msg']}")

    @app.exception_handler(HTTPException)
    def refused(request: Request, error: HTTPException) -> Response:
        if (path := request.url.path).startswith("/api/") and error.status_code in (404, 405):
            is_route = path.removeprefix("/api/") in routes
            return (
                refusal(405, "this route takes POST")
                if is_route
                else refusal(404, "see /openapi.json for the routes")
            )
        return refusal(error.status_code, error.detail)

    mimetypes.add_type("text/javascript", ".js")  # some systems' own tables have it wrong
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    return Guard(app, names, any_address)


def _add_route(app: FastAPI, name: str, handler: Handler, workers: Workers) -> None:
    async def route(body: Any, request: Request) -> Response:
        return await workers.run(handler, body, request)

    route.__annotations__["body"] = get_type_hints(handler)["body"]
    app.post(
        f"/api/{name}",
        name=name,
        operation_id=name,
        description=handler.__doc__,
        response_model=requests.Answer,
        responses={status: {"model": requests.Failure} for status in (400, 413, 422, 429)},
    )(route)

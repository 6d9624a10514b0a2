"""The SDK's server, made anew for each request: WSGI can hold no stream or session open."""

import logging
from typing import Any

import httpx2
from asgiref.sync import async_to_sync, sync_to_async
from django.http import HttpRequest, HttpResponse
from mcp import types
from mcp.server import Server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager

from agentlog.content import Origin
from agents.chat import assistant, tools
from agents.chat.lookups import Found, Lookup
from agents.llm import prompts
from athletes.models import Athlete
from config import __version__

logger = logging.getLogger(__name__)

PROPOSES = "This only proposes the change: the athlete approves it in Soigneur."


def respond(request: HttpRequest, athlete: Athlete, origin: Origin) -> HttpResponse:
    reply = async_to_sync(_serve)(_server(athlete, origin), request, request.body)
    return HttpResponse(reply.content, status=reply.status_code, headers=dict(reply.headers))


async def _serve(server: Server[Any], request: HttpRequest, body: bytes) -> httpx2.Response:
    """The SDK speaks ASGI, which this transport calls in memory."""
    manager = StreamableHTTPSessionManager(server, json_response=True, stateless=True)
    headers = [(name, value.encode("latin-1")) for name, value in request.headers.items()]
    sent = httpx2.Request(str(request.method), "/mcp", headers=headers, content=body)  # type: ignore[arg-type]
    async with manager.run():
        transport = httpx2.ASGITransport(manager.handle_request)
        reply = await transport.handle_async_request(sent)
        await reply.aread()
    return reply


def _server(athlete: Athlete, origin: Origin) -> Server[Any]:
    async def call_tool(_: object, call: types.CallToolRequestParams) -> types.CallToolResult:
        found = await sync_to_async(_use)(athlete, call, origin)
        text = types.TextContent(type="text", text=str(found))
        return types.CallToolResult(content=[text], is_error=found.has_failed)

    return Server(
        "soigneur",
        title="Soigneur",
        version=__version__,
        instructions=prompts.ASSISTANT,
        on_list_tools=_list_tools,
        on_call_tool=call_tool,
    )


def _use(athlete: Athlete, call: types.CallToolRequestParams, origin: Origin) -> Found:
    try:
        return assistant.use(athlete, call.name, call.arguments or {}, origin)
    except Exception:
        # The SDK might hand the exception's own words to the assistant.
        logger.exception("An assistant’s call failed")
        return tools.not_done("Something went wrong on this site. Try again later.")


async def _list_tools(*_: object) -> types.ListToolsResult:
    return types.ListToolsResult(tools=[_tool(*each) for each in assistant.TOOLS.items()])


def _tool(name: str, tool: tools.Tool) -> types.Tool:
    reads = issubclass(tool, Lookup)
    return types.Tool(
        name=name,
        description=tool.__doc__ if reads else f"{tool.__doc__} {PROPOSES}",
        input_schema=tools.schema_of(tool),
        annotations=types.ToolAnnotations(
            read_only_hint=reads,
            destructive_hint=False,
            idempotent_hint=True,
            open_world_hint=False,
        ),
    )

"""The OpenAPI description of a command, from its options."""

from typing import Any, get_args

from icmkit.commands.command import Command
from icmkit.commands.options import Option
from icmkit.core.errors import ErrorCode

_SCALAR: list[dict[str, Any]] = [{"type": "string"}, {"type": "number"}]
_LIST = {"type": "array", "items": {"anyOf": _SCALAR}}
_SOURCE: list[dict[str, Any]] = [
    {"type": "string"},
    {"type": "array", "items": {}},
    {"type": "object"},
]
_SHAPES: dict[str, list[dict[str, Any]]] = {
    "value": [*_SCALAR, _LIST],
    **dict.fromkeys(("source", "sources", "history", "histories"), _SOURCE),
    "many": [*_SCALAR, _LIST, {"type": "object"}],
    "words": [_LIST],
    "flag": [{"type": "boolean"}],
}


def _message(**more: dict[str, Any]) -> dict[str, Any]:
    """The schema of a notice or an error: a message, the field that it is about, and `more`."""
    properties = {"field": {"type": ["string", "null"]}, "message": {"type": "string"}, **more}
    return {"type": "object", "required": list(properties), "properties": properties}


def _json(description: str, schema: dict[str, Any]) -> dict[str, Any]:
    return {"description": description, "content": {"application/json": {"schema": schema}}}


def _property(option: Option) -> dict[str, Any]:
    shapes = [*_SHAPES[option.type.shape], *([{"type": "boolean"}] if option.bare else [])]
    return {"description": option.help, "anyOf": shapes}


def describe(command: Command) -> dict[str, Any]:
    options = command.request_options
    names = [option.name for option in options]
    request = {
        "type": "object",
        "additionalProperties": False,
        "required": [
            option.name for option in options if option.required and option.unless not in names
        ],
        "properties": {option.name: _property(option) for option in options},
    }
    answer = {
        "type": "object",
        "required": ["warnings", "notices"],
        "properties": {
            "warnings": {"type": "array", "items": {"type": "string"}},
            "notices": {"type": "array", "items": _message(code={"type": "string"})},
        },
    }
    refusal = _message(code={"type": "string", "enum": list(get_args(ErrorCode))})
    return {
        "requestBody": {"required": True, **_json("The command's options.", request)},
        "responses": {
            "200": _json("The same JSON as the command's.", answer),
            "413": _json("The request is past the size limit.", refusal),
            "422": _json("Bad input: the field at fault, and what would work.", refusal),
            "503": _json("Too many large requests are waiting.", _message()),
        },
    }

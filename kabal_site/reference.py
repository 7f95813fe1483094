"""The OpenAPI document as a page. Swagger UI would need a weaker security policy and 1.5 MB of script."""

from collections import defaultdict
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe

from kabal_site.api import api

Schema = dict[str, Any]


def kind_of(schema: Schema) -> SafeString:
    if "$ref" in schema:
        return format_html('<a href="#{0}">{0}</a>', schema["$ref"].rsplit("/", 1)[1])
    if choices := schema.get("anyOf") or schema.get("allOf"):
        return format_html_join(" or ", "{}", [[kind_of(choice)] for choice in choices])
    if "enum" in schema:
        return format_html_join(" or ", '"{}"', [[value] for value in schema["enum"]])
    if "items" in schema:
        return format_html("list of {}", kind_of(schema["items"]))
    kind = schema.get("format") or schema.get("type", "anything")
    return escape(" or ".join(kind) if isinstance(kind, list) else kind)


def field(name: object, schema: Schema, *, optional: bool = False) -> dict[str, object]:
    return {
        "name": name,
        "kind": kind_of(schema),
        "optional": optional,
        "text": schema.get("description", ""),
    }


def parts_of(call: Schema) -> list[dict[str, object]]:
    parts = [
        field(each["name"], each["schema"], optional=not each.get("required")) for each in call["parameters"]
    ]
    messages = {"body": call.get("requestBody", {})} | {
        "error" if status == "default" else f"reply {status}": reply
        for status, reply in call["responses"].items()
    }
    return parts + [
        field(name, content["schema"])
        for name, message in messages.items()
        for content in message.get("content", {}).values()
    ]


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    document = api.get_openapi_schema()
    groups = defaultdict(list)
    for path, calls in document["paths"].items():
        for method, call in calls.items():
            shown = {"method": method.upper(), "path": path, "text": call.get("description", "")}
            groups[call["tags"][0]].append(shown | {"fields": parts_of(call), "open": {} in call["security"]})
    shapes = {
        name: [
            field(key, each, optional=key not in schema.get("required", ()))
            for key, each in schema["properties"].items()
        ]
        for name, schema in sorted(document["components"]["schemas"].items())
        if "properties" in schema
    }
    return render(request, "reference.html", {"groups": dict(groups), "shapes": shapes})

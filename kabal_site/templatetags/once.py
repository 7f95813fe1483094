"""`{% once name=value %}…{% endonce %}`: a part that a process renders once for each language and values.

The part sees only those values and LANGUAGE_CODE, so it cannot show one visitor's data to the next.
The values must be hashable and never change, and the part must not read the database or the clock.
"""

from collections.abc import Hashable

from django import template
from django.template.base import FilterExpression, Parser, Token, token_kwargs
from django.utils.translation import get_language

register = template.Library()

MOST_KEPT = 1024


class Once(template.Node):
    def __init__(self, nodelist: template.NodeList, values: dict[str, FilterExpression]) -> None:
        self.nodelist, self.values = nodelist, values
        self.kept: dict[Hashable, str] = {}

    def render(self, context: template.Context) -> str:
        values = {name: value.resolve(context) for name, value in self.values.items()}
        values["LANGUAGE_CODE"] = get_language()
        # With the types, since safe text equals the same text unescaped, and True equals 1.
        key = (*values.values(), *map(type, values.values()))
        if (text := self.kept.get(key)) is None:
            if len(self.kept) >= MOST_KEPT:
                self.kept.clear()
            text = self.kept[key] = self.nodelist.render(context.new(values))
        return text


@register.tag
def once(parser: Parser, token: Token) -> Once:
    bits = token.split_contents()[1:]
    values = token_kwargs(bits, parser)
    if bits:
        raise template.TemplateSyntaxError(f"'once' takes name=value, not {bits[0]!r}.")
    nodelist = parser.parse(["endonce"])
    parser.delete_first_token()
    return Once(nodelist, values)

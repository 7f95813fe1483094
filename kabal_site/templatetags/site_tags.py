"""Template tags for a page's head, and for links that leave the site."""

from functools import cache

import segno
from django import template
from django.conf import settings
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from kabal_site.packs import with_imports
from players import addresses

register = template.Library()


@register.filter
@cache
def static_path(path: str) -> str:
    return static(path)


@register.simple_tag
@cache
def preload(module: str) -> SafeString:
    """Left to itself, a browser spends a round trip on each level of imports."""
    links = ([static(path)] for path in sorted(with_imports(module)))
    return format_html_join("", '<link rel="modulepreload" href="{}">', links)


@register.simple_tag
@cache
def script(module: str) -> SafeString:
    return preload(module) + format_html('<script type="module" src="{}"></script>', static(module))


@register.simple_tag
def translations() -> SafeString:
    if (language := get_language()) == settings.LANGUAGE_CODE:
        return SafeString()
    address = reverse("translations", args=[settings.STATIC_VERSION, language])
    return format_html('<script defer src="{}"></script>', address)


@register.simple_tag(takes_context=True)
def absolute(context: template.Context, path: str) -> str:
    """A page without a request is an error page, which nobody shares."""
    request = context.get("request")
    return (addresses.for_others(request) if request else settings.PUBLIC_URL) + path


@register.simple_tag(takes_context=True)
def link_warning(context: template.Context) -> str:
    request = context.get("request")
    return addresses.warning(request) if request else ""


@register.simple_tag(takes_context=True)
def qr_code(context: template.Context, path: str) -> SafeString:
    code = segno.make_qr(absolute(context, path))
    return SafeString(code.svg_inline(omitsize=True, light="#fff", svgclass="qr", lineclass=None))

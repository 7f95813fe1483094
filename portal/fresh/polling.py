"""`/api/page/TOKEN?have=…`: the first frame of a page's socket, for a tab that cannot open one.

It is no part of the API. The parts are the kept ones, so asking costs less than loading the page.
"""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.live.consumer import encode
from portal.fresh.page import NOTHING, STRANGER, Look, Page
from portal.fresh.socket import MOST_PARTS


@require_safe
@never_cache
def changed_parts(request: HttpRequest, token: str) -> HttpResponse:
    if (found := Page.at(token)) is None:
        return JsonResponse({"type": "outdated"})
    (page, language), viewer = found, request.user.pk or STRANGER
    with translation.override(language):
        look = Look(page)
        parts = dict(page.shared(look)) | page.personal(look, [viewer]).get(viewer, {})
        # Asked last, so that nothing that was written after someone's removal can reach them.
        if viewer in page.shut_out([viewer]):
            return JsonResponse({"type": "shut", "detail": _("This page is no longer open to you.")})
    listed = (each.partition(".") for each in request.GET.get("have", "").split(",")[:MOST_PARTS] if each)
    held = {name: digest for name, _dot, digest in listed}
    changes = [f'"{name}":{each.encoded}' for name, each in parts.items() if held.get(name) != each.digest]
    changes += [f"{encode(name)}:null" for name in held.keys() - parts.keys() if held[name] != NOTHING.digest]
    return HttpResponse(f'{{"type":"parts","parts":{{{",".join(changes)}}}}}', "application/json")

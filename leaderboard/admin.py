from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.html import format_html

from leaderboard.daily import results
from leaderboard.models import Result
from players.admin import JudgingAdmin


@admin.register(Result)
class ResultAdmin(JudgingAdmin):
    """Deals and logs are not here: staff play too, and must not see a sealed deal."""

    list_display = ("player", "daily", "figures", "suspicion", "judged", "board")
    list_filter = ("suspicion", "judged", "board")
    list_select_related = ("player", "deal", "attempt")
    search_fields = ("player__name_key", "=attempt__id")
    ordering = ("-ranked_at",)
    readonly_fields = ("player", "daily", "figures", "suspicion", "board")
    fields = (*readonly_fields, "judged", "strike_reason")

    @admin.display(ordering="deal__date")
    def daily(self, result: Result) -> str:
        return str(result.deal)

    def figures(self, result: Result) -> str:
        attempt = result.attempt
        parts = (attempt.get_absolute_url(), attempt.placed, attempt.moves, attempt.milliseconds // 1000)
        return format_html('<a href="{}">{} placed, {} moves, {} s</a>', *parts)

    def save_model(self, request: HttpRequest, obj: Result, form: Any, change: bool) -> None:
        obj.judged = obj.judged or bool(obj.strike_reason)
        obj.save(update_fields=["judged"])
        if "strike_reason" in form.changed_data:
            results.strike(obj, obj.strike_reason)

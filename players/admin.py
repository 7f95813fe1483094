from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from players import names, signals
from players.models import Player
from players.problems import Problem


class PlayerForm(forms.ModelForm[Player]):
    def clean_name(self) -> str:
        try:
            return self.instance.check_name(self.cleaned_data["name"])
        except Problem as problem:
            raise forms.ValidationError(problem.detail) from None


class JudgingAdmin(admin.ModelAdmin[Any]):
    """Finds names in any letter case, and neither adds nor deletes."""

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        return super().get_search_results(request, queryset, names.name_key(search_term))

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False


@admin.register(Player)
class PlayerAdmin(JudgingAdmin):
    form = PlayerForm
    fields = ("name", "is_active", "is_bot", "joined_at")
    readonly_fields = ("joined_at",)
    list_display = ("name", "is_active", "is_bot", "is_staff", "joined_at")
    list_filter = ("is_active", "is_bot", "is_staff")
    search_fields = ("name_key", "=id", "=email")
    ordering = ("-joined_at",)

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        obj.save()
        if {"is_active", "is_bot"} & set(form.changed_data):
            signals.reclassified.send(Player, player=obj)

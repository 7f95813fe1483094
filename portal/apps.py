from django.apps import AppConfig


class PortalConfig(AppConfig):
    name = "portal"

    def ready(self) -> None:
        from players import signals
        from portal import admin_log
        from portal.pages import changes

        changes.connect()
        signals.leaving.connect(admin_log.forget_name)

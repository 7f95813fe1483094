from django.apps import AppConfig


class PortalConfig(AppConfig):
    name = "portal"

    def ready(self) -> None:
        from players import signals
        from portal import admin_log, former
        from portal.pages import changes

        changes.connect()
        signals.merging.connect(former.keep_id)
        signals.leaving.connect(admin_log.forget_name)

"""The arrangement of deploy/compose.yaml, from local programs."""

import secrets
import shutil
from contextlib import ExitStack
from pathlib import Path

from tests.support.services import KABAL, Postgres, Redis, Service, program
from tests.support.site import Site, environment

DEPLOY = Path(__file__).parents[2] / "deploy"
TEMPORARY = "".join(
    f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
)


class Nginx(Site):
    """It is spoken to as a site is."""

    def __init__(self, servers, port=None):
        self.nginx = program("nginx", "apt install nginx-light, or brew install nginx", "/usr/sbin")
        super().__init__(port=port)
        self.folder.chmod(0o755)
        shutil.copy(DEPLOY / "proxy.conf", self.folder)
        (self.folder / "nginx.conf").write_text(
            "daemon off; pid nginx.pid; events { worker_connections 1000; }"
            f"http {{ access_log off; {TEMPORARY} {servers(self)} }}"
        )

    def command(self):
        return [self.nginx, "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]


class Worker(Service):
    def __init__(self, **settings):
        super().__init__()
        self.launch_options = {"env": environment(KABAL_DATA_DIR=self.folder / "data", **settings)}

    def command(self):
        return [*KABAL, "worker"]

    def is_ready(self):
        return True


class Cluster(ExitStack):
    def __init__(self, webs=2, port=None, **settings):
        super().__init__()
        self.count, self.port, self.settings = webs, port, settings

    def __enter__(self):
        with ExitStack() as stack:
            self.postgres, self.redis = stack.enter_context(Postgres()), stack.enter_context(Redis())
            shared = self.settings | {
                "DATABASE_URL": self.postgres.new_database(),
                "REDIS_URL": self.redis.url,
                "KABAL_SECRET_KEY": secrets.token_urlsafe(48),
                "KABAL_TRUSTED_PROXIES": "127.0.0.1",
            }
            self.webs, self.worker = (
                [Site("--no-worker", **shared) for _ in range(self.count)],
                Worker(**shared),
            )
            for process in (*self.webs, self.worker):  # All at once, so they race to migrate.
                stack.push(process).launch()
            for web in self.webs:
                web.wait_until_ready()
            self.front = stack.enter_context(Nginx(self.servers, self.port))
            self.push(stack.pop_all())
        return self

    def servers(self, nginx):
        upstream = "".join(f"server 127.0.0.1:{web.port} fail_timeout=1s;" for web in self.webs)
        front = f"listen 127.0.0.1:{nginx.port}; include proxy.conf;"
        return f"upstream kabal {{ least_conn; {upstream} }} server {{ {front} }}"

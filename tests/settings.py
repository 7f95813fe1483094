"""The site's own settings, on a data folder that is thrown away."""

import atexit
import os
import shutil
import tempfile

for name in list(os.environ):
    if name in ("DATABASE_URL", "REDIS_URL") or (name.startswith("KABAL_") and "TEST" not in name):
        del os.environ[name]
os.environ["KABAL_DATA_DIR"] = tempfile.mkdtemp(prefix="kabal-tests-")
atexit.register(shutil.rmtree, os.environ["KABAL_DATA_DIR"], ignore_errors=True)

from kabal_site.settings import *  # noqa: E402, F403
from kabal_site.settings import DATA_DIR, DATABASES  # noqa: E402

# A file, as in production: threads do not share an in-memory database the same way.
DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
HINT_PATIENCE = DEAL_PATIENCE = 0  # No worker runs beside the test client.

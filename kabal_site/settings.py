"""The one settings file. docs/operations.md lists the environment variables that it reads."""

from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext

from games.rules.documents import MAX_BYTES
from kabal_site import environment, static_files

django_stubs_ext.monkeypatch()

SITE_DIR = Path(__file__).parent
DATA_DIR = environment.data_dir()
PUBLIC_URL = environment.public_url()
REDIS_URL = environment.url("REDIS_URL", ("redis", "rediss", "unix"), "redis://host:6379/0")

DEBUG = False
SECRET_KEY = environment.secret_key(DATA_DIR)
DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
ROOT_URLCONF = "kabal_site.urls"

INSTALLED_APPS = [
    "kabal_site",
    "portal",
    "leaderboard",
    "games",
    "players",
    "allauth",
    "allauth.account",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]

MIDDLEWARE = [
    "kabal_site.metrics.count_responses",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "kabal_site.middleware.page_policy",
    "players.middleware.language",
    "kabal_site.middleware.tidy_query",
    "players.cookies.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "kabal_site.middleware.keep_signed_in",
    "games.contests.calls.cookie.note_waits",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "kabal_site.middleware.Problems",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # A wheel has the templates inside this package, and a checkout beside it.
        "DIRS": [
            next(path for path in (SITE_DIR / "templates", SITE_DIR.parent / "templates") if path.is_dir())
        ],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "games.templatetags.game_tags",
                "kabal_site.templatetags.once",
                "kabal_site.templatetags.site_tags",
            ],
        },
    }
]

STATIC_VERSION = static_files.fingerprint()
STATIC_URL = f"/static/{STATIC_VERSION}/"

TRUSTED_PROXIES = environment.networks("KABAL_TRUSTED_PROXIES")
METRICS_TOKEN = environment.text("KABAL_METRICS_TOKEN")
RATE_LIMITS = environment.switch("KABAL_RATE_LIMITS")
CACHES: dict[str, dict[str, object]] = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    }
}
CHANNEL_LAYERS = {}
if REDIS_URL:
    CACHES["default"] = {
        "BACKEND": "kabal_site.cache.ForgivingRedisCache",
        "LOCATION": REDIS_URL,
        "KEY_PREFIX": "kabal",
        "OPTIONS": {"socket_connect_timeout": 0.5, "socket_timeout": 0.5},
    }
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {
            "hosts": [{"address": REDIS_URL, "socket_connect_timeout": 1}],
            "prefix": environment.redis_prefix(REDIS_URL),
        },
    }

DAILY_GAMES = environment.games()

# Seconds that a request waits for the worker.
HINT_PATIENCE = 0.85
DEAL_PATIENCE = 4.0

MAIL = environment.mail()
SENDS_MAIL = bool(MAIL)
globals().update(MAIL)

AUTH_USER_MODEL = "players.Player"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "players.passwords.MinimumLength"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "/sign-in"
ACCOUNT_ADAPTER = "players.adapter.Adapter"
ACCOUNT_USER_MODEL_USERNAME_FIELD = "name_key"
ACCOUNT_PRESERVE_USERNAME_CASING = False
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_USER_DISPLAY = str
ACCOUNT_EMAIL_SUBJECT_PREFIX = "Kabal: "
ACCOUNT_EMAIL_CONFIRMATION_AUTHENTICATED_REDIRECT_URL = "/settings"
# A school class shares one address, and mistypes its passwords together.
ACCOUNT_RATE_LIMITS = {"login_failed": "60/m/ip,8/5m/key"}
SESSION_ENGINE = "players.sessions"
# Cookies know no ports, and any other Django site on the host would delete a `sessionid` of ours.
SESSION_COOKIE_NAME = "kabal_session"
# Renewed on the first visit of each day, so a year always remains after the last one.
SESSION_COOKIE_AGE = 367 * 24 * 60 * 60

TIME_ZONE = environment.time_zone()
LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("nb", "Norsk")]
LOCALE_PATHS = [SITE_DIR / "locale"]
LANGUAGE_COOKIE_AGE = SESSION_COOKIE_AGE
LANGUAGE_COOKIE_SAMESITE = "Lax"

DATA_UPLOAD_MAX_MEMORY_SIZE = MAX_BYTES
CSRF_FAILURE_VIEW = "kabal_site.views.csrf_failure"
# Without a public address the site answers to any name, so that a club can reach it on its own network.
ALLOWED_HOSTS = ["*"]
if PUBLIC_URL:
    ALLOWED_HOSTS = [urlsplit(PUBLIC_URL).netloc.rsplit(":", 1)[0], "localhost", "127.0.0.1", "[::1]"]
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if PUBLIC_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    # Subdomains and browsers' preload lists are for the domain's owner to decide.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "()": "kabal_site.logs.Discreet",
            "format": "{asctime} {levelname} {name}: {message}",
            "style": "{",
        }
    },
    "filters": {"unrepeated": {"()": "kabal_site.logs.Unrepeated"}},
    "handlers": {
        "console": {"class": "logging.StreamHandler", "formatter": "plain", "filters": ["unrepeated"]}
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        # It warns of each client that goes away rudely.
        "twisted": {"level": "ERROR"},
        # The reply already names a wrong host, and scanners would fill the log with them.
        "django.security.DisallowedHost": {"level": "CRITICAL"},
    },
}

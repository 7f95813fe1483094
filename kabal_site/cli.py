"""The `kabal` command."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from importlib.metadata import version

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, load_command_class
from django.db import OperationalError

from kabal_site import environment

USAGE = """\
usage: kabal COMMAND [options]

  serve       run the whole site
  replay      replay records, and check what they claim
  solve       find out whether games can be won
  autoplay    let a robot play games to their end
  review      tell a game's mistakes from its bad luck
  bot         play through the public API
  reverify    replay every stored result
  backup      write a copy of the site
  restore     read one into an empty site
  recount     rebuild points and ratings
  staff       let an account into the admin site
  worker      do the background work, where `serve --no-worker` does not

`kabal COMMAND --help` tells more. Django's own commands work too: see `kabal help`."""

# These never read the site's settings, so they touch no database and no data folder.
STANDALONE = ("replay", "solve", "autoplay", "review", "bot")
MAKE_THE_DATABASE = ("serve", "worker", "restore", "migrate")


@contextmanager
def leaving_no_new_folder() -> Iterator[None]:
    """Reading the settings makes a data folder, which would pass for a site after a command that failed."""
    folder = environment.data_path()
    is_new = not folder.exists()
    try:
        yield
    except BaseException:
        if is_new:
            shutil.rmtree(folder, ignore_errors=True)
        raise


def main() -> None:
    argv = ["kabal", *sys.argv[1:]]
    command = argv[1] if len(argv) > 1 else "--help"
    try:
        if command in ("-h", "--help"):
            print(USAGE)
        elif command == "--version":
            print(version("kabal"))
        elif command in STANDALONE:
            settings.configure()
            load_command_class("games", command).run_from_argv(argv)
        else:
            if command in MAKE_THE_DATABASE:
                os.umask(0o077)  # It holds secret seeds, and its folder may be open to others.
            os.environ.setdefault("DJANGO_SETTINGS_MODULE", "kabal_site.settings")
            with leaving_no_new_folder() if command in ("backup", "restore") else nullcontext():
                settings.INSTALLED_APPS  # noqa: B018 (Django would report a bad setting as an unknown command)
                execute_from_command_line(argv)
    except ImproperlyConfigured as error:
        sys.exit(f"kabal: {error}")
    except OperationalError as error:
        sys.exit(f"kabal: the database cannot be used: {str(error).splitlines()[0]}")
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes once more at exit.
        sys.exit(141)

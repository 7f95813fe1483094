"""What can be known about Windows without one."""

import ast
import re
import select
import selectors
import socket
from contextlib import ExitStack

import pytest

from kabal_site import wide_select
from tests.kabal_site.test_dependencies import PACKAGES, ROOT

POSIX_ONLY = re.compile(
    r"(fcntl|resource|pwd|grp|termios|tty|pty|posix|syslog|readline|curses|uvloop)(\..*)?"
    r"|os\.(fork\w*|register_at_fork|nice|[gs]etpriority|sched_\w+|[gs]ete?[ug]id|[gs]etpg\w+|setsid|killpg"
    r"|[fl]?chown|fchmod|mkfifo|wait[34]?|uname|sysconf|getloadavg|statvfs|fdatasync|sync|pread|pwrite|pipe2"
    r"|lockf|sendfile|link|symlink|O_(NONBLOCK|CLOEXEC|DIRECTORY|NOFOLLOW))"
    r"|signal\.(SIG(HUP|KILL|QUIT|USR.|CHLD|ALRM|PIPE|STOP|CONT|WINCH)|alarm|pause|setitimer|pthread_\w+)"
    r"|socket\.(AF_UNIX|SO_REUSEPORT|MSG_DONTWAIT|(send|recv)_fds)|select\.(e?poll|kqueue)"
    r"|time\.(tzset|clock_gettime\w*)|asyncio\.\w+_unix_\w+|.*\.add_signal_handler"
    r"|(preexec_fn|pass_fds|start_new_session|process_group)="
)
POSIX_TEXT = re.compile(r"^/(tmp|dev|proc|etc|var|usr)/|%-[dmHIMSj]|%[ekl]\b")
NOT_ON_WINDOWS = re.compile(r"sys\.platform (== '(linux|darwin)'|!= 'win32')")


def posix_only(node):
    """All such things under a node, but for what only runs after a check of `sys.platform`."""
    children, names = list(ast.iter_child_nodes(node)), []
    match node:
        case ast.If(test, _, otherwise) | ast.IfExp(test, _, otherwise) if NOT_ON_WINDOWS.search(
            ast.unparse(test)
        ):
            children = otherwise if isinstance(otherwise, list) else [otherwise]
        case ast.Import():
            names = [alias.name for alias in node.names]
        case ast.ImportFrom():
            names = [f"{node.module}.{alias.name}" for alias in node.names]
        case ast.Attribute(value, attribute):
            names = [f"{getattr(value, 'id', '')}.{attribute}"]
        case ast.keyword(name):
            names = [f"{name}="]
        case ast.Constant(str(text)) if POSIX_TEXT.search(text):
            yield text
        case ast.Call(ast.Attribute(_, "read_text" | "write_text")) if "encoding=" not in ast.unparse(node):
            yield ast.unparse(node)  # Windows does not assume UTF-8.
    yield from filter(POSIX_ONLY.fullmatch, names)
    for child in children:
        yield from posix_only(child)


def test_the_site_uses_nothing_that_windows_lacks():
    sources = [path for package in PACKAGES for path in (ROOT / package).rglob("*.py")]
    assert [(path, each) for path in sources for each in posix_only(ast.parse(path.read_bytes()))] == []


@pytest.mark.parametrize(
    "line",
    [
        "import fcntl",
        "from os import fork",
        "os.nice(1)",
        "signal.SIGHUP",
        "Popen(command, pass_fds=[3])",
        "f'{day:%-d}'",
        "Path('/tmp/x')",
        "path.read_text()",
    ],
)
def test_such_a_thing_is_found_unless_it_is_guarded(line):
    assert list(posix_only(ast.parse(line)))
    assert not list(posix_only(ast.parse(f"if sys.platform == 'linux': {line}")))


def test_more_sockets_are_served_than_one_select_takes(monkeypatch):
    def narrow(readers, writers, failing, timeout, wide=select.select):
        assert 0 < len({*readers, *writers}) <= 4
        return wide(readers, writers, failing, timeout)

    monkeypatch.setattr(wide_select, "MOST_AT_ONCE", 4)
    monkeypatch.setattr(select, "select", narrow)
    with ExitStack() as stack, wide_select.WideSelector() as selector:
        pairs = [[*map(stack.enter_context, socket.socketpair())] for _ in range(10)]
        for number, (ours, _) in enumerate(pairs):
            selector.register(ours, selectors.EVENT_READ, number)
        assert selector.select() == []
        selector.modify(pairs[5][0], selectors.EVENT_READ | selectors.EVENT_WRITE, 5)
        for number in (0, 5, 9):
            pairs[number][1].send(b"x")
        assert {key.data: events for key, events in selector.select()} == {0: 1, 5: 3, 9: 1}

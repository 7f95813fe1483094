"""What we use of libraries beyond their promises. Each test names the code to mend if it fails."""

import ast
import inspect
import textwrap
from importlib.util import find_spec
from pathlib import Path

import numba
import numpy as np
import pytest
from channels.consumer import AsyncConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.utils.translation.trans_real import parse_accept_lang_header
from twisted.internet.abstract import FileDescriptor
from twisted.internet.testing import MemoryReactor

from tests.support.client import Visitor, account

AUTOBAHN = "autobahn.websocket.protocol"
# For kabal_site/protocols.py and server.py: a module, a class, a method that we override or count on,
# its parameters, and the attributes that it must still use.
HOOKS = [
    (AUTOBAHN, "WebSocketProtocol", "onMessageBegin", "isBinary", "message_is_binary message_data"),
    (AUTOBAHN, "WebSocketProtocol", "onMessageFrameBegin", "length", "message_data_total_length"),
    (AUTOBAHN, "WebSocketProtocol", "onMessageFrameData", "payload", "failedByMe"),
    (AUTOBAHN, "WebSocketProtocol", "onMessageEnd", "", "failedByMe message_data message_is_binary"),
    (AUTOBAHN, "WebSocketProtocol", "onPing", "payload", "sendPong"),
    (AUTOBAHN, "WebSocketProtocol", "dropConnection", "abort", "state"),
    (AUTOBAHN, "WebSocketProtocol", "sendCloseFrame", "code reasonUtf8 isReply", "state"),
    ("daphne.server", "Server", "protocol_disconnected", "protocol", "connections"),
    ("daphne.ws_protocol", "WebSocketProtocol", "onOpen", "", ""),
    ("daphne.ws_protocol", "WebSocketProtocol", "onMessage", "payload isBinary", "application_queue"),
    ("daphne.http_protocol", "HTTPFactory", "buildProtocol", "addr", "requestFactory"),
    ("daphne.server", "Server", "run", "", "ws_factory endpoints ready_callable"),
    ("daphne.server", "Server", "create_application", "protocol scope", "connections"),
    ("daphne.server", "Server", "kill_all_applications", "", "connections"),
    ("twisted.web.http", "Request", "gotLength", "length", "content"),
    ("twisted.web.http", "Request", "handleContentChunk", "data", "content"),
    ("twisted.web.http", "Request", "requestReceived", "command path version", "process"),
    ("twisted.protocols.basic", "LineReceiver", "dataReceived", "data", "_buffer"),
    ("twisted.web.http", "HTTPChannel", "lineReceived", "line", "requests"),
    ("twisted.internet.tcp", "Connection", "writeSomeData", "data", "socket"),
]


def only(kind, name, within):
    [node] = [node for node in within.body if isinstance(node, kind) and node.name == name]
    return node


def attributes_in(node):
    return {each.attr for each in ast.walk(node) if isinstance(each, ast.Attribute)}


@pytest.mark.parametrize("hook", HOOKS, ids=lambda hook: f"{hook[0]}.{hook[2]}")
def test_a_hook_of_the_server_is_as_we_know_it(hook):
    """By the source, since importing Daphne's server would install its event loop in this process."""
    module, owner, name, parameters, attributes = hook
    tree = ast.parse(Path(find_spec(module).origin).read_bytes())
    method = only(ast.FunctionDef, name, only(ast.ClassDef, owner, tree))
    assert [each.arg for each in method.args.args[1:]] == parameters.split()
    assert set(attributes.split()) <= attributes_in(method)


def test_twisted_counts_unsent_bytes_where_we_read_them():
    """For `BoundedSocket.unsent`."""

    class Trickle(FileDescriptor):
        connected = True

        def writeSomeData(self, data):  # noqa: N802
            return 3

    transport = Trickle(MemoryReactor())
    transport.write(b"0123456789")
    transport.doWrite()
    transport.write(b"01234")
    assert len(transport.dataBuffer) - transport.offset + transport._tempDataLen == 12


@pytest.mark.parametrize(
    ("method", "attributes"),
    [
        (
            AsyncConsumer.__call__,
            "scope channel_layer channel_layer_alias channel_name channel_receive new_channel receive "
            "partial _sync base_send dispatch",
        ),
        (
            AsyncWebsocketConsumer.websocket_connect,
            "groups channel_layer channel_name group_add connect accept close",
        ),
        (
            AsyncWebsocketConsumer.websocket_disconnect,
            "groups channel_layer channel_name group_discard disconnect",
        ),
    ],
    ids=["call", "connect", "disconnect"],
)
def test_channels_does_nothing_new_in_the_methods_that_we_replace(method, attributes):
    """For games/live/consumer.py."""
    assert attributes_in(ast.parse(textwrap.dedent(inspect.getsource(method)))) == set(attributes.split())


def test_numba_can_compile_without_its_runtime():
    """For games/solver/compiled.py. Without the runtime nothing can allocate, which shows that it is off."""
    assert numba.njit(_nrt=False)(lambda numbers: numbers[1])(np.arange(3)) == 1
    with pytest.raises(Exception, match="NRT"):
        numba.njit(_nrt=False)(lambda: np.zeros(3).sum())()


def test_allauth_counts_failed_sign_ins_by_our_key(db, monkeypatch):
    """For players/adapter.py."""
    asked = []
    account("Åse")
    monkeypatch.setattr(
        "players.adapter.Adapter._get_login_attempts_cache_key",
        lambda self, request, **credentials: asked.append(credentials) or "key",
    )
    Visitor().sign_in("Åse", "wrong password")
    assert asked[0]["username"] == "åse"


def test_django_orders_accepted_languages_by_weight():
    """For players/middleware.py."""
    assert parse_accept_lang_header("en;q=0.5, NN-no") == (("nn-no", 1.0), ("en", 0.5))

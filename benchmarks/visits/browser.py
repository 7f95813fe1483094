"""What a browser asks of the site, at a small part of a browser's cost. It follows `site/api.js`."""

import asyncio
import gzip
import json
import re
import time
from collections import Counter
from typing import NamedTuple
from urllib.parse import urljoin

from websockets.asyncio.client import connect

CONNECTIONS, TRIES_WHILE_BUSY = 6, 8
IN_A_PAGE = re.compile(
    r'<(?:script[^>]* src|use href|link rel="(?:stylesheet|modulepreload|preload|icon|manifest)"[^>]* href)'
    r'="([^"#]+)'
)
IN_A_FILE = re.compile(r'(?:^import [^"]*|url\(|new URL\()"((?!data:)[^"]+\.\w+)"', re.MULTILINE)
needs = {}  # The files that each file names. They are the same for everyone, so they are read once.


class Refused(Exception):
    pass


class Reply(NamedTuple):
    status: int
    headers: dict
    body: bytes

    def text(self):
        is_packed = self.headers.get("content-encoding") == "gzip"
        return (gzip.decompress(self.body) if is_packed else self.body).decode(errors="replace")

    def json(self):
        return json.loads(self.text())

    def checked(self):
        if self.status >= 400:
            raise Refused(self.status, self.text()[:200])
        return self


async def read_body(reader, status, headers):
    if "content-length" in headers or status in (204, 304):
        return await reader.readexactly(int(headers.get("content-length", 0)))
    parts = []
    while size := int(await reader.readline(), 16):
        parts.append((await reader.readexactly(size + 2))[:-2])
    await reader.readline()
    return b"".join(parts)


class Browser:
    """`errors` counts the replies that were refusals, those that a retry healed too."""

    def __init__(self, port, session=None, errors=None):
        self.port, self.origin = port, f"http://127.0.0.1:{port}"
        # A CSRF cookie is any 32 letters, and whoever is signed in has been given one.
        self.cookies = {"kabal_session": session, "csrftoken": "k" * 32} if session else {}
        self.errors = Counter() if errors is None else errors
        self.cache, self.idle, self.transports = set(), [], []
        self.frames = 0
        self.slots = asyncio.Semaphore(CONNECTIONS)

    def close(self):
        self.idle.clear()
        while self.transports:
            self.transports.pop().abort()

    def headers(self):
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        return {"Accept-Language": "nb"} | ({"Cookie": cookies} if cookies else {})

    async def connection(self):
        while self.idle:
            reader, writer = self.idle.pop()
            if not reader.at_eof():
                return reader, writer
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        self.transports.append(writer.transport)
        return reader, writer

    async def request(self, method, path, body=None):
        sent = b"" if body is None else json.dumps(body, separators=(",", ":")).encode()
        headers = self.headers() | {"Host": f"127.0.0.1:{self.port}", "Accept-Encoding": "gzip"}
        if method != "GET":
            headers |= {"Origin": self.origin, "X-CSRFToken": self.cookies.get("csrftoken", "")}
            headers |= {"Content-Type": "application/json", "Content-Length": len(sent)}
        head = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        async with self.slots:
            reader, writer = await self.connection()
            writer.write(f"{method} {path} HTTP/1.1\r\n{head}\r\n".encode() + sent)
            first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode("latin-1").rstrip().split("\r\n")
            status, headers = int(first.split()[1]), {}
            for name, _, value in (line.partition(": ") for line in lines):
                headers[name.lower()] = value
                if name.lower() == "set-cookie":
                    self.cookies.update([value.split(";")[0].split("=", 1)])
            reply = Reply(status, headers, await read_body(reader, status, headers))
            self.idle.append((reader, writer))
        if status >= 400 and status != 401:  # That is how a visitor learns to become a guest.
            self.errors[status] += 1
        return reply

    async def when_free(self, method, path, body):
        for tries in range(1, TRIES_WHILE_BUSY + 1):
            reply = await self.request(method, f"/api/v1{path}", body)
            if reply.status != 503 or '"busy"' not in reply.text() or tries == TRIES_WHILE_BUSY:
                break
            await asyncio.sleep(float(reply.headers["retry-after"]))
        return reply

    async def call(self, method, path, body=None):
        is_newcomer = method != "GET" and not self.cookies
        reply = None if is_newcomer else await self.when_free(method, path, body)
        if reply is None or reply.status == 401:
            (await self.when_free("POST", "/players", {"token": False})).checked()
            reply = await self.when_free(method, path, body)
        return reply.checked().json() if reply.body else {}

    async def page(self, path):
        """A page that says so is loaded again after a while."""
        while "refresh" in (reply := await self.request("GET", path)).headers:  # noqa: ASYNC110
            await asyncio.sleep(float(reply.headers["refresh"]))
        return reply.checked().text()

    async def files(self, paths):
        new = [path for path in dict.fromkeys(paths) if path not in self.cache]
        self.cache.update(new)
        await asyncio.gather(*map(self.file, new))

    async def file(self, path):
        reply = (await self.request("GET", path)).checked()
        if path not in needs:
            needs[path] = [urljoin(path, name) for name in IN_A_FILE.findall(reply.text())]
        if not self.cache.issuperset(needs[path]):
            await self.files(needs[path])

    async def load(self, path):
        """A page and what the cache lacks of its files. Returns the seconds until each had come."""
        began = time.monotonic()
        html = await self.page(path)
        seconds = time.monotonic() - began
        await self.files(IN_A_PAGE.findall(html))
        return html, seconds, time.monotonic() - began

    async def socket(self, path):
        socket = await connect(
            f"ws://127.0.0.1:{self.port}{path}",
            origin=self.origin,
            additional_headers=self.headers(),
            compression=None,
            open_timeout=8,
            ping_interval=None,
            proxy=None,
            max_queue=None,
            max_size=None,
        )
        self.transports.append(socket.transport)
        return socket

"""The real table in any position, against a stand-in for the server that plays by the real rules.

No seed deals a 25-card column or a given dead end, and the site starts no game from a layout.
"""

import json
import re

from games.play.submissions import Hint, Outcome
from games.rules.game import play, replay
from games.rules.memory import memory_of
from games.rules.view import view
from tests.support.table import api


class Stage:
    def __init__(self, page, game, *earlier, ranked=False):
        """`log` holds only what the page has sent, after the `earlier` entries."""
        self.game, self.earlier, self.log = replay(game, earlier), earlier, []
        self.held = None
        practice = {"game": game.rules.name, "options": game.rules.options}
        self.attempt = api(page, "POST", "/attempts", {"daily": game.rules.name} if ranked else practice)
        page.route(f"**/games/{self.attempt['id']}", self.serve_page)
        page.route("**/outlook", lambda route: route.abort())  # The server has other cards.
        page.route_web_socket(
            re.compile("/ws/"), lambda socket: socket.on_message(lambda text: self.answer(socket, text))
        )
        page.goto(f"/games/{self.attempt['id']}")
        page.wait_for_selector("[data-card]")

    def serve_page(self, route):
        response = route.fetch()
        before, start, after = re.split(
            r'(?<=<script id="start" type="application/json">)(.*?)(?=</script>)', response.text()
        )
        memory = memory_of(self.game, [*self.earlier, *self.log])
        start = json.loads(start) | {"attempt": self.attempt | view(self.game), "memory": memory, "log": None}
        route.fulfill(response=response, body=before + json.dumps(start) + after)

    def hold(self):
        """Answers nothing until `release`."""
        self.held = []

    def release(self):
        held, self.held = self.held, None
        for socket, text in held:
            self.answer(socket, text)

    def answer(self, socket, text):
        if self.held is not None:
            return self.held.append((socket, text))
        message = json.loads(text)
        for entry in message["moves"][self.game.seq - message["after"] :]:
            self.game = play(self.game, entry)
            self.log.append(entry)
        reply = self.attempt | view(self.game) | {"type": "attempt", "reply_to": message["id"]}
        if message["moves"][-1] == "hint":
            reply |= Outcome(None, hint=Hint.simple(self.game)).hint_fields()
        return socket.send(json.dumps(reply))

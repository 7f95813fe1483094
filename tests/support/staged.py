"""The real table in any position, against a stand-in for the server that plays by the real rules.

No seed deals a 25-card column or a given dead end, and the site starts no game from a layout.
"""

import json
import re

from games.rules.game import play
from games.rules.view import view
from tests.support.table import api


class Stage:
    def __init__(self, page, game):
        self.game, self.log = game, []
        self.attempt = api(
            page, "POST", "/attempts", {"game": game.rules.name, "options": game.rules.options}
        )
        page.route(f"**/games/{self.attempt['id']}", self.serve_page)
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
        start = json.loads(start) | {"attempt": self.attempt | view(self.game)}
        route.fulfill(response=response, body=before + json.dumps(start) + after)

    def answer(self, socket, text):
        message = json.loads(text)
        for entry in message["moves"][self.game.seq - message["after"] :]:
            self.game = play(self.game, entry)
            self.log.append(entry)
        socket.send(
            json.dumps(self.attempt | view(self.game) | {"type": "attempt", "reply_to": message["id"]})
        )

"""Players who use Django's test client."""

from django.test import Client

PASSWORD = "grantre og furu"


class Visitor:
    """Signed in by cookie, as a browser is, once `sign_up` has been called."""

    def __init__(self, **headers):
        self.client = Client(headers=headers)

    def sign_up(self, name=None, **body):
        response = self.client.post(
            "/api/v1/players",
            {"name": name, **body},
            "application/json",
            headers={"Origin": "http://testserver"},
        )
        assert response.status_code == 201, response.content
        self.id, self.name, self.token = (response.json()[key] for key in ("id", "name", "token"))
        return self

    def sign_in(self, name, password=PASSWORD, origin="http://testserver"):
        body = {"name": name, "password": password}
        return self.client.post("/api/v1/session", body, "application/json", headers={"Origin": origin})

    def page(self, path, **query):
        return self.client.get(path, query or None)

    def get(self, path, **query):
        return self.page(f"/api/v1{path}", **query)

    def post(self, path, **body):
        return self.client.post(f"/api/v1{path}", body, "application/json")

    def patch(self, path, **body):
        return self.client.patch(f"/api/v1{path}", body, "application/json")

    def delete(self, path):
        return self.client.delete(f"/api/v1{path}")

    def start(self, **body):
        response = self.post("/attempts", **body)
        assert response.status_code in (200, 201), response.content
        return response.json()

    def submit(self, attempt, *moves, after=None):
        return self.post(
            f"/attempts/{attempt['id']}/moves", after=attempt["seq"] if after is None else after, moves=moves
        )

    def play(self, attempt, *moves):
        response = self.submit(attempt, *moves)
        assert response.status_code == 200, response.content
        return response.json()

    def finish_daily(self, *moves, game="yukon"):
        return self.play(self.start(daily=game), *moves)


def guest(name=None, **body):
    return Visitor().sign_up(name, **body)


def account(name):
    player = guest(name)
    assert player.post("/me/account", password=PASSWORD).status_code == 201
    return player


def refusal(response):
    assert response["Content-Type"] == "application/problem+json"
    assert response.json()["status"] == response.status_code
    return response.status_code, response.json()["code"]

"""A league whose members play as fast as a test says, under a clock that it moves."""

from datetime import timedelta

from games.deals import dailies
from games.rules.game import legal_moves
from leaderboard import jobs
from tests.conftest import make_dailies
from tests.support.client import guest
from tests.support.games import dealt


def settle():
    while jobs.settle():
        pass


class Office:
    """The first person owns it. A season goes by its path, which is the same for its page and in the API."""

    def __init__(self, clock, *names, name="Kontoret", games=None):
        self.clock, self.people = clock, {each: guest(each) for each in names}
        self.owner = self.people[names[0]]
        league = self.owner.post("/leagues", name=name, games=games).json()
        self.id, self.invite, self.path = league["id"], league["invite"], f"/leagues/{league['id']}"
        for person in self.people.values():
            self.join(person)

    def join(self, person):
        person.post("/leagues/join", invite=self.invite)

    def season(self, first="2027-01-14", last="2027-01-14", name="January", **terms):
        made = self.owner.post(f"{self.path}/seasons", name=name, first_day=first, last_day=last, **terms)
        assert made.status_code == 201, made.content
        return f"{self.path}/seasons/{made.json()['id']}"

    def play(self, game="yukon", **seconds):
        """Each makes the same one move, so time decides. Returns their attempts' ids."""
        ids = {}
        for name, taken in seconds.items():
            attempt = self.people[name].start(daily=game)
            self.clock.shift(taken)
            ids[name] = self.people[name].play(attempt, legal_moves(dealt(game))[0], "resign")["id"]
        return ids

    def go_to(self, day):
        self.clock.move_to(dailies.end_of(day) - timedelta(hours=12))
        make_dailies(day)
        settle()

    def next_day(self):
        self.go_to(dailies.today() + timedelta(days=1))

    def read(self, season):
        return self.owner.get(season).json()

    def table(self, season):
        rows = self.read(season)["standings"]
        return {row["player"]["name"]: (row["rank"], row["points"], row["days"]) for row in rows}

    def winners(self, season):
        return sorted(player["name"] for player in self.read(season)["winners"])

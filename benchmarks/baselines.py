"""Two applications to measure Kabal against, each for plain Daphne."""

import os
from collections import defaultdict

import django
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncJsonWebsocketConsumer
from django.conf import settings

FRAME = {"type": "websocket.send", "text": "x" * int(os.environ["FRAME_BYTES"])}
rooms = defaultdict(set)


async def bare(scope, receive, send):
    """Answers each message with a frame to every socket at the same address, and stores nothing."""
    if scope["type"] == "http":
        await send({"type": "http.response.start", "status": 200})
        await send({"type": "http.response.body"})
        return
    await receive()
    await send({"type": "websocket.accept"})
    await send(FRAME)
    rooms[scope["path"]].add(send)
    while (await receive())["type"] == "websocket.receive":
        for other in rooms[scope["path"]]:
            await other(FRAME)
    rooms[scope["path"]].discard(send)


os.environ["DJANGO_SETTINGS_MODULE"] = "kabal_site.settings"
django.setup()
layer = {"BACKEND": "channels.layers.InMemoryChannelLayer"}
if settings.REDIS_URL:
    hosts = [{"address": settings.REDIS_URL, "socket_timeout": 30}]
    layer = {"BACKEND": "channels_redis.core.RedisChannelLayer", "CONFIG": {"hosts": hosts}}
settings.CHANNEL_LAYERS = {"default": layer}


class Textbook(AsyncJsonWebsocketConsumer):
    """Load by ORM, replay, save, group_send: on Kabal's own models, rules and database settings."""

    async def connect(self):
        self.id = self.scope["path"].rsplit("/", 1)[1]
        await self.channel_layer.group_add(self.id, self.channel_name)
        await self.accept()
        await self.send_json(await self.play([]))

    async def disconnect(self, code):
        await self.channel_layer.group_discard(self.id, self.channel_name)

    async def receive_json(self, content):
        await self.channel_layer.group_send(
            self.id, {"type": "show", "view": await self.play(content["moves"])}
        )

    async def show(self, event):
        await self.send_json(event["view"])

    @database_sync_to_async
    def play(self, moves):
        from django.db import transaction

        from games.models import Attempt
        from games.rules.game import replay
        from games.rules.view import view

        with transaction.atomic():
            attempt = Attempt.objects.select_related("deal").get(id=self.id)
            log = list(attempt.entries.order_by("index").values_list("text", flat=True))
            game = replay(attempt.deal.dealt(), log + moves)
            for index, text in enumerate(moves, len(log)):
                attempt.entries.create(index=index, text=text, milliseconds=0)
                attempt.seq = game.seq
                attempt.save()
        return view(game)


consumer = Textbook.as_asgi()


async def textbook(scope, receive, send):
    await (bare if scope["type"] == "http" else consumer)(scope, receive, send)

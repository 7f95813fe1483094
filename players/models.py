import secrets
from hashlib import sha256
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import IntegrityError, models, transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from players import names
from players.ids import ID_LENGTH, new_id
from players.problems import Problem


def _name_taken() -> Problem:
    return Problem(409, "name_taken", _("That name is taken."))


class PlayerManager(BaseUserManager["Player"]):
    def create_guest(self, name: str | None = None, **fields: object) -> "Player":
        player = self.model(**fields)
        player.set_unusable_password()
        if name is not None:
            player.rename(name)
            return player
        digits = 0
        while True:
            try:
                player.rename(names.guest_name(digits))
            except Problem:
                digits += 2
            else:
                return player

    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.get(name_key=self.key_for(username or ""))

    def key_for(self, typed: str) -> str:
        """The `name_key` of whoever is meant by a name that someone has typed."""
        key, exact = names.name_key(typed), names.exact_key(typed)
        return exact if exact != key and self.filter(name_key=exact).exists() else key


class Player(AbstractBaseUser):
    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    name = models.CharField(max_length=names.MAX_NAME_LENGTH, unique=True)
    name_key = models.TextField(unique=True, editable=False)
    email = models.EmailField(blank=True)
    recovery_digest = models.CharField(max_length=64, blank=True, editable=False)
    is_bot = models.BooleanField(default=False)
    is_staff = models.BooleanField(default=False)
    is_active = models.BooleanField(
        default=True, help_text="Clear this to ban the player and hide their results."
    )
    watchable = models.BooleanField(default=True)
    has_played = models.BooleanField(
        default=False, editable=False, help_text="Set when their games are cleared."
    )
    joined_at = models.DateTimeField(default=timezone.now, editable=False)

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = "name"

    def __str__(self) -> str:
        return self.name

    def save(self, **options: Any) -> None:
        if self.name_key != names.exact_key(self.name):
            self.name_key = names.name_key(self.name)
        super().save(**options)

    def get_absolute_url(self) -> str:
        return reverse("profile", args=[self.id])

    @property
    def is_guest(self) -> bool:
        return not self.has_usable_password()

    @property
    def has_own_name(self) -> bool:
        return not names.is_made_up(self.name)

    def has_perm(self, permission: str, obj: object = None) -> bool:
        """Staff may do all that the admin site offers, so there are no groups or single permissions."""
        return self.is_active and self.is_staff

    def has_module_perms(self, app_label: str) -> bool:
        return self.has_perm(app_label)

    def check_name(self, typed: str) -> str:
        name = names.read_name(typed)
        others = Player.objects.exclude(id=self.id)
        if name != self.name and others.filter(name_key=names.name_key(name)).exists():
            raise _name_taken()
        return name

    def rename(self, typed: str) -> None:
        former, self.name = self.name, names.read_name(typed)
        try:
            with transaction.atomic():
                self.save(update_fields=None if self._state.adding else ["name", "name_key"])
        except IntegrityError:
            self.name = former
            raise _name_taken() from None

    def public(self) -> dict[str, object]:
        return {"id": self.id, "name": self.name, "bot": self.is_bot}


def digest_of(secret: str) -> str:
    # These secrets are long and random, so a slow password hash would add nothing.
    return sha256(secret.encode(errors="replace")).hexdigest()


class TokenManager(models.Manager["Token"]):
    def issue(self, player: Player, name: str = "") -> str:
        """Returns the secret, which is not stored and cannot be shown again."""
        secret = "kabal_" + secrets.token_urlsafe(32)
        self.create(player=player, name=name, digest=digest_of(secret))
        return secret

    def owner(self, secret: str) -> Player | None:
        return Player.objects.filter(tokens__digest=digest_of(secret), is_active=True).first()


class Token(models.Model):
    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=names.MAX_NAME_LENGTH, blank=True)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)

    objects: ClassVar[TokenManager] = TokenManager()

    def __str__(self) -> str:
        return f"Token {self.id}"


class DeviceCode(models.Model):
    """Lets one more device in as its player. See `players.device_codes`."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    digest = models.CharField(max_length=64, unique=True)
    password_mark = models.CharField(
        max_length=64, help_text="A code ends with the password, as a session does."
    )
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Device code of {self.player_id}"


class Departure(models.Model):
    """A player who is being deleted, or whose games are on their way to an heir."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    heir = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return f"Departure of {self.player_id}"

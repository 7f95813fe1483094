import secrets
import string

ALPHABET = string.ascii_letters + string.digits
ID_LENGTH = 16
ID_PATTERN = "^[0-9A-Za-z]{1,40}$"


def new_id() -> str:
    """95 random bits that a double click selects whole."""
    return "".join(secrets.choice(ALPHABET) for _ in range(ID_LENGTH))

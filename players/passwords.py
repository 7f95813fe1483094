from django.contrib.auth.password_validation import MinimumLengthValidator
from django.utils.translation import gettext as _


class MinimumLength(MinimumLengthValidator):
    def get_error_message(self) -> str:
        """Django's own has no Norwegian."""
        return _("A password has at least 8 characters.")

"""A heat for two that starts by itself, against a person, a recording or a robot."""

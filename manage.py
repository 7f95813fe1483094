#!/usr/bin/env python
"""`python manage.py X` is the same as `kabal X`."""

from kabal_site.cli import main

if __name__ == "__main__":
    main()

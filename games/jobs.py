"""The worker imports each app's `jobs`, which registers them."""

import games.coaching.jobs
import games.coaching.review_jobs
import games.contests.dealing_jobs
import games.contests.jobs
import games.deals.daily_jobs
import games.deals.public_jobs
import games.deals.spare_jobs
import games.play.jobs  # noqa: F401
from games.robots.playing import import_every_mind

import_every_mind()

"""A seeded year of dailies among players whose true ratings are known."""

import math
import random
import statistics
from functools import cache

import pytest

from games.contests.strength import PROVISIONAL_ABOVE, Q, Strength, after_deal, chance

# Fields by size, each with as many clubs as make the sample large enough.
CLUBS = {3: 60, 16: 12, 400: 1}


def performance(true, dice):
    """With Gumbel noise, 400 points are exactly ten to one."""
    return true - math.log(-math.log(dice.random())) / Q


@cache
def year(size, club):
    """The true ratings, and for each day the strengths before it and the ranks."""
    dice = random.Random(f"{size}:{club}")
    truth = [dice.gauss(1500, 250) for _ in range(size)]
    strengths, days = [Strength()] * size, []
    for _ in range(365):
        scores = [performance(true, dice) for true in truth]
        places = {score: place for place, score in enumerate(sorted(scores, reverse=True), 1)}
        ranks = [places[score] for score in scores]
        days.append((strengths, ranks))
        strengths = [each.after_days(1) for each in after_deal(list(zip(strengths, ranks, strict=True)))]
    return truth, days


def errors(size, day):
    """Only differences within a club mean anything."""
    for club in range(CLUBS[size]):
        truth, days = year(size, club)
        misses = [each.rating - true for each, true in zip(days[day][0], truth, strict=True)]
        yield from (miss - statistics.fmean(misses) for miss in misses)


def test_400_points_are_ten_to_one():
    assert chance(400) == pytest.approx(10 / 11)


@pytest.mark.parametrize("size", CLUBS)
@pytest.mark.parametrize("day", [90, 364])
def test_ratings_settle_near_the_truth_and_stay_there(size, day):
    assert statistics.pstdev(errors(size, day)) < 45


@pytest.mark.parametrize("size", CLUBS)
def test_the_mean_does_not_drift(size):
    ratings = [each.rating for club in range(CLUBS[size]) for each in year(size, club)[1][-1][0]]
    assert statistics.fmean(ratings) == pytest.approx(1500, abs=40)


@pytest.mark.parametrize("size", CLUBS)
def test_a_lead_wins_as_often_as_it_says(size):
    bands = {band: [] for band in range(6)}
    for club in range(CLUBS[size]):
        for strengths, ranks in year(size, club)[1][30:]:
            for first in range(size - 1):
                high, low = sorted((first, first + 1), key=lambda player: -strengths[player].rating)
                lead = strengths[high].rating - strengths[low].rating
                bands[min(5, int(lead // 100))].append((ranks[high] < ranks[low]) - chance(lead))
    for band, surprises in bands.items():
        assert abs(statistics.fmean(surprises)) < 0.03, band


@pytest.mark.parametrize("size", CLUBS)
def test_a_rating_is_provisional_at_first_and_not_after_a_month(size):
    days = year(size, 0)[1]
    assert all(each.deviation > PROVISIONAL_ABOVE for each in days[2][0])
    assert all(each.deviation < PROVISIONAL_ABOVE for each in days[30][0])


def test_a_year_away_makes_a_rating_provisional_again():
    assert Strength(1800, 40).after_days(365).deviation > PROVISIONAL_ABOVE


def test_a_full_tie_between_equals_moves_no_rating():
    assert [each.rating for each in after_deal([(Strength(), 1)] * 3)] == pytest.approx([1500] * 3)

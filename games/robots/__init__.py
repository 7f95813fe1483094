"""Robots that play as a person must, and reviews that judge a game by what its player could see."""

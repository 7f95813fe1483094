from games.robots.minds.standin import StandIn

MIND = StandIn()

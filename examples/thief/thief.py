"""Take every coin with the arrow keys, and stay out of the guards' sight. Needs pygame-ce."""

import itertools
from pathlib import Path

import pygame
from pygame import Rect, Vector2

import tfaai

SIZE = (800, 520)
DT = 1 / 60
RADIUS = 11
THIEF_SPEED = 190  # px per second
SIGHT, HALF_ANGLE = 220, 40  # px, degrees
START = (40, 480)
HEDGES = [Rect(170, 130, 150, 36), Rect(480, 130, 150, 36), Rect(170, 350, 150, 36), Rect(480, 350, 150, 36)]
COINS = [(60, 70), (400, 148), (740, 70), (400, 368), (740, 470), (245, 205), (555, 310)]
BEATS = {"keen": [(100, 85), (700, 85)], "steady": [(700, 260), (100, 260)]}
COLOURS = {"patrol": (110, 170, 240), "search": (240, 190, 70), "chase": (240, 80, 70)}


class Guard:
    """The body. It senses and moves, and guard.yaml decides."""

    def __init__(self, game, genome, posts):
        self.game = game
        self.position, self.facing = Vector2(posts[0]), Vector2(1, 0)
        self.posts = itertools.cycle(posts)
        self.last_seen = Vector2(self.position)
        self.agent = game.world.add_agent(game.brain, genome=genome)
        tfaai.Controller(self.agent, self)

    def can_see(self, point):
        way = point - self.position
        in_cone = way.length() < SIGHT and abs((self.facing.angle_to(way) + 180) % 360 - 180) <= HALF_ANGLE
        return in_cone and not any(hedge.clipline(self.position, point) for hedge in HEDGES)

    def perceive(self):
        seen = self.can_see(self.game.thief)
        if seen:
            self.last_seen = Vector2(self.game.thief)
        return {"Threat.LOS": seen, "Thief.Distance": self.position.distance_to(self.game.thief)}

    # A method for each verb. A generator runs to its next yield on each step, until the guard changes its mind.

    def walk_to(self, place):
        goal = self.last_seen if place == "last_seen" else Vector2(next(self.posts))
        while self.position != goal:
            self.step_towards(goal)
            yield

    def pursue(self):
        while True:
            self.step_towards(self.last_seen)
            yield

    def look_around(self):
        while True:
            self.facing.rotate_ip(200 * DT)
            yield

    def on_enter_chase(self):
        self.game.alarms += 1

    def step_towards(self, goal):
        if goal != self.position:
            self.facing = (goal - self.position).normalize()
            self.position.move_towards_ip(goal, self.agent["Guard.Speed"] * DT)


class Game:
    def __init__(self):
        self.brain = tfaai.load_brain(Path(__file__).with_name("guard.yaml"))
        self.world = tfaai.World(seed=1)
        self.thief = Vector2(START)
        self.coins = [Vector2(coin) for coin in COINS]
        self.alarms = self.caught = 0
        self.guards = [Guard(self, genome, posts) for genome, posts in BEATS.items()]

    def update(self, steer):
        if steer:
            self.thief += steer.normalize() * THIEF_SPEED * DT
            self.thief.update(*(pygame.math.clamp(at, 0, most) for at, most in zip(self.thief, SIZE, strict=True)))
        self.coins = [coin for coin in self.coins if coin.distance_to(self.thief) > 2 * RADIUS]
        self.world.step(DT)
        if any(guard.position.distance_to(self.thief) < 2 * RADIUS for guard in self.guards):
            self.thief, self.caught = Vector2(START), self.caught + 1

    def draw(self, screen, font):
        screen.fill((24, 28, 36))
        for guard in self.guards:
            colour = pygame.Color(COLOURS[guard.agent.tactic])
            rim = [reach(guard.position, guard.facing.rotate(turn)) for turn in range(-HALF_ANGLE, HALF_ANGLE + 1)]
            pygame.draw.polygon(screen, colour.lerp((24, 28, 36), 0.8), [guard.position, *rim])
        for hedge in HEDGES:
            pygame.draw.rect(screen, (52, 104, 68), hedge, border_radius=6)
        for coin in self.coins:
            pygame.draw.circle(screen, "gold", coin, 6)
        for guard in self.guards:
            pygame.draw.circle(screen, COLOURS[guard.agent.tactic], guard.position, RADIUS)
            label = font.render(guard.agent.tactic, True, "white")
            screen.blit(label, label.get_rect(midbottom=guard.position - (0, RADIUS + 2)))
        pygame.draw.circle(screen, "white", self.thief, RADIUS)
        goal = (
            f"Arrow keys move. Hedges block sight. Coins left: {len(self.coins)}" if self.coins else "You got them all!"
        )
        screen.blit(font.render(f"{goal}    Seen: {self.alarms}    Caught: {self.caught}", True, "white"), (12, 10))


def reach(eye, direction):
    """Where a line of sight ends."""
    far = eye + direction * SIGHT
    hits = [Vector2(line[0]) for hedge in HEDGES if (line := hedge.clipline(eye, far))]
    return min([far, *hits], key=eye.distance_to)


def main():
    game = Game()
    pygame.display.init()
    pygame.font.init()
    pygame.display.set_caption("Thief")
    screen, font, clock = pygame.display.set_mode(SIZE), pygame.font.Font(None, 22), pygame.time.Clock()
    while not any(event.type == pygame.QUIT for event in pygame.event.get()):
        keys = pygame.key.get_pressed()
        game.update(Vector2(keys[pygame.K_RIGHT] - keys[pygame.K_LEFT], keys[pygame.K_DOWN] - keys[pygame.K_UP]))
        game.draw(screen, font)
        pygame.display.flip()
        clock.tick(1 / DT)
    pygame.quit()


if __name__ == "__main__":
    main()

"""Draws the yard. What it shows of the guards' minds, it reads from their keys."""

import cmath
import math

import pygame
import yard
from pygame import Color, Rect, Vector2

SCALE, PANEL = 24, 108  # px a metre; px
SIZE = (yard.WIDTH * SCALE, yard.HEIGHT * SCALE + PANEL)
GROUND, DARK, TEXT, FAINT = Color(31, 37, 48), Color(18, 21, 28), Color(230, 234, 240), Color(140, 150, 168)
COLOURS = {
    "patrol": Color(110, 170, 240),
    "notice": Color(245, 230, 120),
    "investigate": Color(240, 190, 70),
    "call": Color(240, 130, 220),
    "search": Color(110, 215, 180),
    "fight": Color(245, 100, 85),
}
FLIGHT = 1.2  # seconds, of a grenade


def pixel(point):
    return Vector2(point.real, point.imag) * SCALE


def pixel_of(key):
    return Vector2(key[:2]) * SCALE


def rect_of(box):
    return Rect(box.left * SCALE, box.top * SCALE, (box.right - box.left) * SCALE, (box.bottom - box.top) * SCALE)


def doing(agent):
    if agent.tactic != "fight":
        return agent.tactic
    hands = [name for name in ("shoot", "grenade") if f"fight.hands.{name}" in agent.active]
    return ": ".join([agent.role or "fight", *hands])


class Window:
    def __init__(self, sight, half_angle):
        self.screen, self.font = pygame.display.set_mode(SIZE), pygame.font.Font(None, 21)
        self.rays = [cmath.rect(sight, half_angle * ray / 30) for ray in range(-30, 31)]

    def write(self, text, colour=TEXT, **place):
        label = self.font.render(text, True, colour)
        self.screen.blit(label, label.get_rect(**place).clamp(self.screen.get_rect()))

    def draw(self, game):
        self.screen.fill(GROUND)
        for agent, body in game.guards:
            self.draw_sight(body, COLOURS[agent.tactic])
        for patch in yard.GRASS:
            self.screen.fill((38, 70, 52), rect_of(patch))
        for wall in yard.WALLS:
            pygame.draw.rect(self.screen, (104, 114, 134), rect_of(wall), border_radius=3)
        for crate in yard.CRATES:
            pygame.draw.rect(self.screen, (112, 84, 54), rect_of(crate), border_radius=3)
            pygame.draw.rect(self.screen, (156, 120, 78), rect_of(crate), 3, border_radius=3)
        for effect in game.scene.effects:
            self.draw_effect(effect, game.scene.time - effect.time)
        pygame.draw.aacircle(self.screen, "white", pixel(game.scene.intruder), yard.BODY * SCALE)
        if game.squad.intent != "calm":
            self.draw_memory(game.squad["Alarm.At"], COLOURS["fight"], "reported")
        for agent, body in game.guards:
            self.draw_guard(agent, body)
        self.draw_panel(game)

    def draw_sight(self, body, colour):
        eye, turn = body.position, cmath.rect(1, body.heading)
        rim = [pixel(yard.cast(eye, eye + ray * turn, yard.WALLS)) for ray in self.rays]
        light = pygame.Surface(SIZE)
        pygame.draw.polygon(light, colour.lerp("black", 0.92), [pixel(eye), *rim])
        self.screen.blit(light, (0, 0), special_flags=pygame.BLEND_RGB_ADD)

    def draw_effect(self, effect, age):
        start, end = pixel(effect.start), pixel(effect.end)
        if effect.verb == "shoot" and age < 0.2:
            pygame.draw.aaline(self.screen, (255, 235, 160), start, end)
        elif effect.verb == "shout" and age < 0.8:
            pygame.draw.aacircle(self.screen, COLOURS["call"], start, 12 + 200 * age, 2)
        elif effect.verb == "throw" and age < FLIGHT:
            height = 50 * math.sin(math.pi * age / FLIGHT)
            pygame.draw.aacircle(self.screen, (170, 220, 110), start.lerp(end, age / FLIGHT) - (0, height), 5)
        elif effect.verb == "throw":
            share = (age - FLIGHT) / (2 - FLIGHT)
            pygame.draw.aacircle(self.screen, "orange", end, 20 + 50 * share, math.ceil(12.1 - 12 * share))

    def draw_memory(self, key, colour, name):
        at = pixel_of(key)
        pygame.draw.aacircle(self.screen, colour, at, 15, 2)
        self.write(name, colour, midtop=at + Vector2(0, 18))

    def draw_guard(self, agent, body):
        at, colour = pixel(body.position), COLOURS[agent.tactic]
        if agent.tactic == "investigate":
            self.draw_memory(agent["LastSeen"], colour, "last seen")
        for request in agent.requests:
            if request.verb == "move":
                goal = pixel_of(request.params["to"])
                pygame.draw.aaline(self.screen, colour.lerp(GROUND, 0.65), at, goal)
                pygame.draw.aacircle(self.screen, colour, goal, 5, 1)
        pygame.draw.line(self.screen, colour, at, at + Vector2(17, 0).rotate_rad(body.heading), 4)
        pygame.draw.aacircle(self.screen, colour, at, yard.BODY * SCALE)
        self.write(body.name, midbottom=at - (0, 13))

    def draw_panel(self, game):
        top = SIZE[1] - PANEL
        self.screen.fill(DARK, (0, top, SIZE[0], PANEL))
        self.write(f"Squad: {game.squad.intent}     Grenades: {game.squad['Grenades']:.0f}", topleft=(16, top + 12))
        self.write(
            "The arrow keys move the white intruder. Walls and grass hide it.", FAINT, topright=(SIZE[0] - 16, top + 12)
        )
        for place, (agent, body) in enumerate(game.guards):
            left, colour = 16 + place * SIZE[0] // len(game.guards), COLOURS[agent.tactic]
            self.write(body.name, topleft=(left, top + 50))
            self.write(doing(agent), colour, topleft=(left + 40, top + 50))
            self.write("suspicion", FAINT, topleft=(left, top + 74))
            self.screen.fill(GROUND, (left + 76, top + 77, 120, 9))
            self.screen.fill(colour, (left + 76, top + 77, 120 * agent["Suspicion"], 9))


def watch(game, dt, sight, half_angle):
    pygame.display.init()
    pygame.font.init()
    pygame.display.set_caption("Stealth")
    window, clock, is_played = Window(sight, half_angle), pygame.time.Clock(), False
    while not any(event.type == pygame.QUIT for event in pygame.event.get()):
        keys = pygame.key.get_pressed()
        steer = complex(keys[pygame.K_RIGHT] - keys[pygame.K_LEFT], keys[pygame.K_DOWN] - keys[pygame.K_UP])
        is_played = is_played or steer != 0
        game.step(steer if is_played else None)
        window.draw(game)
        pygame.display.flip()
        clock.tick(1 / dt)
    pygame.quit()

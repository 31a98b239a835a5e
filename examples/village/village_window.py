"""Draws the village. What it shows of the villagers' minds, it reads from the crowd."""

import math

import numpy as np
import pygame
from pygame import Color, Rect, Vector2

MAP, PANEL = (912, 760), 256  # px
SIZE = (MAP[0] + PANEL, MAP[1])
RATE, HASTE = 30, 3  # frames a second; seconds of the village in each of ours
GRASS, NIGHT = Color(70, 98, 66), Color(14, 18, 44)
DARK, TRACK, TEXT, FAINT = Color(18, 21, 28), Color(40, 46, 58), Color(230, 234, 240), Color(140, 150, 168)
TACTICS = {
    "idle": Color(200, 200, 200),
    "eat": Color(255, 120, 95),
    "sleep": Color(135, 185, 255),
    "relax": Color(245, 160, 240),
    "work": Color(255, 228, 110),
}
GROUNDS = {
    "house": Color(88, 78, 76),
    "tavern": Color(124, 58, 52),
    "bakery": Color(140, 88, 54),
    "orchard": Color(40, 74, 46),
    "green": Color(88, 128, 76),
    "pond": Color(54, 96, 128),
    "field": Color(110, 98, 54),
}
BEDS = {"cot": Color(128, 118, 112), "featherbed": Color(186, 176, 166)}
GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


class Window:
    def __init__(self, scene, plot):
        self.screen = pygame.display.set_mode(SIZE)
        self.small, self.font, self.large = (pygame.font.Font(None, size) for size in (16, 21, 34))
        extent = np.concatenate([scene.places, scene.houses]).max(axis=0) + plot / 2
        self.scale = float(min(MAP / extent))  # px a metre
        self.plot = plot * self.scale
        self.ground = self.draw_ground(scene)
        # Those who share a place stand at one point, so each is drawn a little to one side of it.
        numbers = np.arange(len(scene.villagers))
        aside = 0.3 * self.plot * np.sqrt(numbers % 23 / 23) * np.exp(1j * GOLDEN_ANGLE * numbers)
        self.asides = np.column_stack([aside.real, aside.imag])

    def square(self, place, width, height):
        rect = Rect(0, 0, width * self.plot, height * self.plot)
        rect.center = place * self.scale
        return rect

    def draw_ground(self, scene):
        ground = pygame.Surface(MAP)
        ground.fill(GRASS)
        things = [*(("house", place) for place in scene.houses), *zip(scene.kinds, scene.places, strict=True)]
        for kind, place in things:
            if kind in BEDS:
                pygame.draw.rect(ground, BEDS[kind], self.square(place, 0.15, 0.23), border_radius=2)
                continue
            rect = self.square(place, 0.8, 0.72) if kind == "house" else self.square(place, 0.92, 0.92)
            roundness = 0.3 if kind in ("orchard", "green", "pond") else 0.05
            pygame.draw.rect(ground, GROUNDS[kind], rect, border_radius=round(roundness * self.plot))
            if kind != "house" and self.plot > 45:
                label = self.small.render(kind, True, GROUNDS[kind].lerp("white", 0.65))
                ground.blit(label, label.get_rect(midtop=Vector2(rect.midtop) + Vector2(0, 2)))
        return ground

    def draw(self, village):
        self.screen.blit(self.ground, (0, 0))
        dusk = pygame.Surface(MAP)
        dusk.fill(NIGHT)
        dusk.set_alpha(round(140 * min(1, max(0, 0.3 + 1.5 * math.cos((village.hour - 1) * math.tau / 24)))))
        self.screen.blit(dusk, (0, 0))
        self.draw_villagers(village)
        self.draw_panel(village)

    def draw_villagers(self, village):
        crowd, colours = village.crowd, [TACTICS[tactic] for tactic in village.brain.tactics]
        places = village.scene.villagers * self.scale + self.asides * ~crowd["InBed"][:, None]
        for place, tactic in zip(places.tolist(), crowd.tactics, strict=True):
            pygame.draw.aacircle(self.screen, DARK, place, max(2, 0.055 * self.plot + 1))
            pygame.draw.aacircle(self.screen, colours[tactic], place, max(1, 0.055 * self.plot))

    def write(self, text, top, colour=TEXT, font=None):
        self.screen.blit((font or self.font).render(text, True, colour), (MAP[0] + 18, top))

    def bar(self, name, top, share, colour, figure):
        self.write(name, top)
        self.screen.fill(TRACK, (MAP[0] + 92, top + 3, 100, 10))
        self.screen.fill(colour, (MAP[0] + 92, top + 3, 100 * share, 10))
        label = self.font.render(figure, True, FAINT)
        self.screen.blit(label, label.get_rect(topright=(SIZE[0] - 16, top)))

    def draw_panel(self, village):
        crowd, scene = village.crowd, village.scene
        self.screen.fill(DARK, (MAP[0], 0, PANEL, SIZE[1]))
        self.write(f"{int(village.hour):02}:{int(village.hour % 1 * 6)}0", 20, font=self.large)
        self.write(f"{len(crowd):,} villagers, {len(scene.houses):,} households", 56, FAINT)

        self.write("Doing", 106, FAINT)
        for row, tactic in enumerate(village.brain.tactics):
            count = np.count_nonzero(crowd.tactics == row)
            self.bar(tactic, 132 + 24 * row, count / len(crowd), TACTICS[tactic], f"{count:,}")

        self.write("Worst need", 276, FAINT)
        for row, (need, cure) in enumerate({"Hunger": "eat", "Fatigue": "sleep", "Boredom": "relax"}.items()):
            worst = crowd[need].max()
            self.bar(need.lower(), 302 + 24 * row, worst, TACTICS[cure], f"{worst:.0%}")

        self.write("Stores", 398, FAINT)
        self.write(f"{scene.portions.astype(int).sum():,} portions of food", 424)
        self.write(f"{crowd['InBed'].sum():,} of {np.isin(scene.kinds, list(BEDS)).sum():,} beds in use", 448)


def watch(village, plot):
    pygame.display.init()
    pygame.font.init()
    pygame.display.set_caption("Village")
    window, clock = Window(village.scene, plot), pygame.time.Clock()
    while not any(event.type == pygame.QUIT for event in pygame.event.get()):
        village.step(HASTE / RATE)
        window.draw(village)
        pygame.display.flip()
        clock.tick(RATE)
    pygame.quit()

"""Draw boards/screenshot.png: python -m training.screenshots.example"""

from dataclasses import replace
from pathlib import Path
from random import Random

from . import games, scenes, skins

if __name__ == "__main__":
    skin = replace(skins.classic(Random(0)), side=32)
    image, _ = scenes.window(skin, games.played(11, 20, 50, Random(81)), 50, Random(0))
    image.save(Path(__file__).parents[2] / "boards" / "screenshot.png", optimize=True)

"""The real pygame, untyped: its stubs are not at hand where the driver is checked, and much of it is replaced."""

from importlib import import_module
from typing import Any

pygame: Any = import_module("pygame")
Rect: Any = pygame.Rect
RealSurface: Any = pygame.Surface

# Snake. The player steers a snake to its food, and away from the walls and its own body.
#
# Where such tasks differ, this rubric reads them as follows. Edit a copy to read them otherwise.
# - Sizes, colours, speed and the starting length are free. The snake may wait for its first key, and a start screen is fine.
# - The arrow keys and w, a, s, d are equally good.
# - The walls end the game, as in most Snakes. With the option `wrap`, the snake must come back in at the opposite side.
# - A wall may lie up to two cells or so from the window's edge, or on a drawn border.
# - A game that starts again by itself has ended. No closing words are asked for.
# - A snake that is only a head may turn back. Growth and points may be of any size.
# - The score belongs in the window, from the start of play. One in the title bar asks for review.
format: 1
id: snake
title: Snake
runtime: [python-turtle, pygame, tkinter, swing, browser]
units: pixels
points: 20

actors:
  snake: { title: The snake, controlled: true, moving: true }
  food: { title: The food, controlled: false, moving: false }

options:
  wrap: { default: false, description: "The snake wraps around at the edges, and doesn't die there" }

categories:
  - id: moving
    title: The snake keeps moving
    points: 2
    checks:
      - { id: moves, keeps-moving: { actor: snake, even: false }, role: guard }
      - keeps-moving: { actor: snake }
        hint: Move the head by the same distance in each pass of the game loop.

  - id: steering
    title: Steering
    points: 4
    checks:
      - { id: up, steers: { actor: snake, on: [Up, w], towards: up } }
      - { id: down, steers: { actor: snake, on: [Down, s], towards: down } }
      - { id: left, steers: { actor: snake, on: [Left, a], towards: left } }
      - { id: right, steers: { actor: snake, on: [Right, d], towards: right } }

  - id: no-reversing
    title: No turning back
    points: 1
    checks:
      - never-reverses: { actor: snake, afterTouching: food }
        hint: Before you change the direction, check that the new one isn't the opposite of the old one.

  - id: food
    title: Eating
    points: 2
    checks:
      - collects: { actor: snake, touches: food, item: moves }
        hint: When the head reaches the food, put the food at a random place inside the window.

  - id: growth
    title: Growing
    points: 3
    checks:
      - grows: { actor: snake, touches: food }
        hint: Add a part for each meal, and move each part to where the one before it was.

  - id: score
    title: The score
    points: 2
    checks:
      - scores: { actor: snake, touches: food }

  - id: walls
    title: The walls
    points: 3
    checks:
      - { edges: { actor: snake, mode: end, margin: 20 }, when: not wrap }
      - { edges: { actor: snake, mode: wrap, margin: 20 }, when: wrap }

  - id: own-body
    title: Running into itself
    points: 2
    checks:
      - ends: { actor: snake, touches: snake }
        hint: After each step, compare the head's place with that of every other part.

  - id: runs
    title: It runs without errors
    points: 1
    requires: moving/moves
    checks: [no-errors]

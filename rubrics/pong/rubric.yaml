# Pong for two players. Each has a paddle, and scores when the other misses the ball.
#
# Where such tasks differ, this rubric reads them as follows. Edit a copy to read them otherwise.
# - Sizes, colours and speeds are free. A paddle may move for each press or while its key is held.
# - The left player has w and s, and the right player the up and down arrows. A paddle that the computer plays earns no key points.
# - Paddles at the top and bottom are not what was asked for. Such a game asks for review of its bounces off the paddles.
# - A start screen, a countdown, a key to serve and a pause after a point are all fine.
# - The ball may turn, and a paddle stop, up to 40 px from the window's edge. A point may be given up to 60 px from it.
# - After a point, the ball may be put back anywhere. How a match is won is left open.
# - The score is in the window from the start. Each player's is the number nearer to that player's side, if one is.
format: 1
id: pong
title: Pong
runtime: [python-turtle, pygame, tkinter, swing, browser]
units: pixels
points: 20

actors:
  left: { title: The left paddle, controlled: true, side: left }
  right: { title: The right paddle, controlled: true, side: right }
  ball: { title: The ball, controlled: false, moving: true }

categories:
  - id: paddles
    title: Two players' keys
    points: 4
    checks:
      - { id: left-up, moves: { actor: left, on: w, up: any } }
      - { id: left-down, moves: { actor: left, on: s, down: any } }
      - { id: right-up, moves: { actor: right, on: Up, up: any } }
      - { id: right-down, moves: { actor: right, on: Down, down: any } }
      - { two-players: { actors: [left, right] }, role: guard }

  - id: paddle-limits
    title: The paddles stay in the window
    points: 1
    checks:
      - { id: left, edges: { actor: left, sides: { top: stop, bottom: stop }, margin: 40 } }
      - { id: right, edges: { actor: right, sides: { top: stop, bottom: stop }, margin: 40 } }

  - id: ball
    title: The ball keeps moving
    points: 2
    checks:
      - { id: moves, keeps-moving: { actor: ball, even: false }, role: guard }
      - keeps-moving: { actor: ball }

  - id: walls
    title: Bouncing off the top and bottom
    requires: ball/moves
    points: 3
    checks:
      - edges: { actor: ball, sides: { top: bounce, bottom: bounce }, margin: 40 }
        hint: When the ball reaches the top or the bottom, change the sign of its step in y.

  - id: returns
    title: Bouncing off the paddles
    points: 4
    checks:
      - { id: left, bounces: { actor: ball, off: left } }
      - { id: right, bounces: { actor: ball, off: right } }

  - id: misses
    title: A new ball after a miss
    requires: ball/moves
    points: 2
    checks:
      - edges: { actor: ball, sides: { left: respawn, right: respawn }, margin: 60 }
        hint: When the ball has passed a paddle, put it back in the middle.

  - id: score
    title: The score
    points: 3
    checks:
      - { id: left, scores: { actor: ball, reaches: right, by: 1, for: left } }
      - { id: right, scores: { actor: ball, reaches: left, by: 1, for: right } }

  - id: runs
    title: It runs without errors
    points: 1
    requires: ball/moves
    checks: [no-errors]

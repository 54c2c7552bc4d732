# Flappy Bird: a bird falls unless it flaps, and must fly through the gaps between pipes.
#
# Sizes, colours, speeds, pictures, start screens, sound, lives and extra features are free. Any key or a click may flap.
# The point for a pipe may come at any time from reaching it to its leaving the window. A game that starts again by
# itself has ended.
format: 1
id: flappy-bird
title: Flappy Bird
runtime: [python-turtle, pygame, tkinter, swing, browser]
units: pixels
points: 20

actors:
  bird: { controlled: true, moving: true }
  pipe: { controlled: false, moving: true, swarm: true, side: right }
numbers:
  score: { captions: [score, points] }
  lives: { captions: [lives, life] }

categories:
  - id: falls
    title: The bird falls, faster and faster
    points: 3
    checks:
      - rule: { if: wait, then: bird moves down and bird speeds up down }

  - id: flaps
    title: The bird flaps
    points: 3
    checks:
      - rule: { if: press any or click anywhere, then: bird moves up }

  - id: pipes-come
    title: Pipes keep coming from the right
    points: 3
    checks:
      - rule: { always: pipe appears and pipe moves left }

  - id: gaps-vary
    title: The gaps are at different heights
    points: 2
    checks:
      - rule: { always: pipe appears at random }

  - id: pipe-ends
    title: Touching a pipe ends the game
    points: 3
    checks:
      - rule: { if: bird touches pipe, then: game ends or lives falls, within: 2 }

  - id: ground-ends
    title: Falling to the ground ends the game
    points: 2
    checks:
      - rule: { if: bird reaches bottom, then: game ends or lives falls }

  - id: score
    title: The score
    points: 3
    checks:
      - rule: { if: bird passes pipe, then: score rises, within: 3 }

  - id: runs
    title: It runs without errors
    points: 1
    checks:
      - { id: plays, rule: { if: wait or press any or click anywhere, then: bird moves or pipe moves }, role: essential }
      - no-errors

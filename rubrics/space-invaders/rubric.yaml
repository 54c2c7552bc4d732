# Space Invaders: a ship at the bottom shoots at invaders that move above it.
#
# Sizes, colours, speeds, pictures, start screens, sound, lives and extra features are free. The arrow keys, the usual letters
# and the mouse are equally good. An invader may take several hits, and need not shoot back. A game that starts again by
# itself has ended.
format: 1
id: space-invaders
title: Space Invaders
runtime: [python-turtle, pygame, tkinter, swing, browser]
units: pixels
points: 20

actors:
  ship: { controlled: true, side: bottom }
  shot: { from: ship }
  invader: { controlled: false, moving: true, swarm: true, side: top }
  bomb: { from: invader }
numbers:
  score: { captions: [score, points, kills] }
  lives: { captions: [lives, life, health] }

categories:
  - id: ship-moves
    title: The ship moves left and right
    points: 3
    checks:
      - { id: left, rule: { if: press Left/a/j/z or point left, then: ship moves left } }
      - { id: right, rule: { if: press Right/d/l/s/x or point right, then: ship moves right } }

  - id: ship-limits
    title: The ship stays in the window
    points: 2
    checks:
      - rule: { never: ship leaves }

  - id: fires
    title: The ship fires
    points: 3
    checks:
      - rule: { if: press any or click anywhere, then: shot appears and shot moves up }

  - id: invaders-move
    title: The invaders move by themselves
    points: 2
    checks:
      - rule: { always: invader moves }

  - id: shot-kills
    title: A shot kills an invader
    points: 3
    checks:
      - rule: { if: shot touches invader, then: invader vanishes sooner or later or invader jumps sooner or later }

  - id: shot-spent
    title: A shot is used up by its hit
    points: 2
    checks:
      - rule: { if: shot touches invader, then: shot vanishes or shot jumps }

  - id: score
    title: The score
    points: 2
    checks:
      - rule: { if: shot touches invader, then: score rises sooner or later }

  - id: loses
    title: The player can lose
    points: 2
    checks:
      - rule:
          if: bomb touches ship or invader touches ship or invader reaches bottom
          then: lives falls or game ends sooner or later
          within: 3

  - id: runs
    title: It runs without errors
    points: 1
    checks:
      - { id: plays, rule: { if: press any or click anywhere or point left or wait, then: ship moves or invader moves }, role: essential }
      - no-errors

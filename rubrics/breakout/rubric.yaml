# Breakout: a paddle keeps a ball in play, and the ball breaks bricks.
#
# Sizes, colours, speeds, pictures, start screens, sound, lives and extra features are free. The arrow keys, the usual letters
# and the mouse are equally good. A brick may take several hits, and the lives need not be shown.
# A game that starts again by itself has ended.
format: 1
id: breakout
title: Breakout
runtime: [python-turtle, pygame, tkinter, swing, browser]
units: pixels
points: 20

actors:
  paddle: { controlled: true, side: bottom }
  ball: { controlled: false, moving: true }
  brick: { controlled: false, moving: false, swarm: true }
numbers:
  score: { captions: [score, points] }
  lives: { captions: [lives, life, balls] }

categories:
  - id: paddle-moves
    title: The paddle moves left and right
    points: 3
    checks:
      - { id: left, rule: { if: press Left/a/j/z or point left, then: paddle moves left } }
      - { id: right, rule: { if: press Right/d/l/s/x or point right, then: paddle moves right } }

  - id: ball-moves
    title: The ball moves by itself
    points: 2
    checks:
      - rule: { always: ball moves }

  - id: walls-bounce
    title: The ball bounces off the walls
    points: 3
    checks:
      - { id: left, rule: { if: ball reaches left, then: ball bounces } }
      - { id: right, rule: { if: ball reaches right, then: ball bounces } }
      - { id: top, rule: { if: ball reaches top, then: ball bounces } }

  - id: paddle-bounce
    title: The ball bounces off the paddle
    points: 3
    checks:
      - rule: { if: ball touches paddle, then: ball bounces }

  - id: bricks-break
    title: Bricks break
    points: 3
    checks:
      - rule: { if: ball touches brick, then: brick vanishes sooner or later }

  - id: bricks-bounce
    title: The ball bounces off bricks
    points: 1
    checks:
      - rule: { if: ball touches brick, then: ball bounces }

  - id: score
    title: The score
    points: 2
    checks:
      - rule: { if: brick vanishes, then: score rises }

  - id: miss
    title: A miss costs a life or ends the game
    points: 2
    checks:
      - rule: { if: ball reaches bottom, then: lives falls or game ends sooner or later, within: 3 }

  - id: runs
    title: It runs without errors
    points: 1
    checks:
      - { id: plays, rule: { if: press any or click anywhere or point left or wait, then: paddle moves or ball moves }, role: essential }
      - no-errors

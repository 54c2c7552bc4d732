# Tic-tac-toe, played with the mouse by two people or against the computer.
#
# Sizes, colours, pictures, start screens, sound and extra features are free. A win may be shown in words, by a stroke
# or a highlight, or in a tally. A game that starts again by itself has ended.
format: 1
id: tic-tac-toe
title: Tic-tac-toe
runtime: [python-turtle, pygame, tkinter, swing, browser]
units: pixels
points: 20

actors:
  board: { grid: 3x3 }

categories:
  - id: places
    title: A click puts a mark in its cell
    points: 4
    checks:
      - rule: { if: click empty cell, then: that cell changes }

  - id: alternates
    title: The marks take turns
    points: 3
    checks:
      - rule: { always: marks alternate }

  - id: no-overwrite
    title: A taken cell can't be played
    points: 3
    checks:
      - rule: { if: click taken cell, then: no mark is made and turn stays }

  - id: wins-lines
    title: A full row or column wins
    points: 3
    checks:
      - { id: rows, rule: { if: 3 in a row, then: game shows a win } }
      - { id: columns, rule: { if: 3 in a column, then: game shows a win } }

  - id: wins-diagonals
    title: A full diagonal wins
    points: 2
    checks:
      - rule: { if: 3 in a diagonal, then: game shows a win }

  - id: draw
    title: A full board with no line is a draw
    points: 2
    checks:
      - rule: { if: cells fill up, then: game shows a draw }

  - id: stops
    title: No more marks after a win
    points: 2
    checks:
      - { id: player, rule: { after: game shows a win, if: click empty cell, then: no mark is made } }
      - { id: computer, rule: { if: game shows a win, then: no mark is made }, role: guard }

  - id: runs
    title: It runs without errors
    points: 1
    checks:
      - { id: plays, rule: { if: click empty cell, then: board changes sooner or later }, role: essential }
      - no-errors

# Pellet Pursuit, the final project of SBHS Computer Science Academy's CS105: a JavaFX maze game with methods to fill in.
#
# Our readings of the course's rubric, each of which you can change here or in probes/:
# - Its tables and its bands disagree: one missing 5-point group is 45 by the table and 30 to 40 by the band. Points come from
#   the tables, and the band is shown as a description. The option `clamp-to-bands` holds the points inside the band.
# - A partly right criterion earns half, rounded down (`some` under `levels`). None is for the placeholder's behaviour.
# - A fault that can't show in the student's own mazes, such as blocked tunnels in a maze without any, costs nothing.
# - The ghosts require the checks for isWall and collidesWith, not the whole of those criteria (`requires`).
# - Frightened, Patrol flees and Shy chases. That is meant. A right ghost that was never added to the game earns half.
# - Documentation earns 5 when every graded method that the student wrote has a comment, and 3 from a third of them. Whether a
#   comment explains or only restates is an estimate, which asks for review when it decides the score.
# - A checklist item is worth nothing, and is full or none by its check.
id: pellet-pursuit
title: Pellet Pursuit
runtime: javafx
entry: GameApp.java
points: 100
starterFingerprints: starter-fingerprints.json
scripts:
  - probes/movement.ts
  - probes/drawing.ts
  - probes/eating.ts
  - probes/collisions.ts
  - probes/bonus-items.ts
  - probes/scores.ts
  - probes/ghosts.ts
  - probes/maze-design.ts
  - probes/add-ons.ts
  - probes/checklist.ts

options:
  clamp-to-bands:
    description: Hold the points for the engine and the ghosts inside the band that the number of right criteria reaches.

categories:
  - id: engine
    title: Engine
    points: 50
    clampToBand: clamp-to-bands
    bands:
      - { full: 6, min: 45, max: 50, descriptor: All six groups work. }
      - { full: 4, min: 30, max: 40, descriptor: Four or five groups work. }
      - { full: 2, min: 15, max: 25, descriptor: Two or three groups work. }
      - { full: 0, min: 0, max: 10, descriptor: At most one group works. }
    criteria:
      - id: input-walls
        title: Keys and walls
        levels: { all: 10, some: 5 }
        checks:
          - script: keys
          - script: is-wall
          - script: can-move
          - { script: tunnels, role: guard }
      - id: draw-eat
        title: Drawing the maze and eating dots
        levels: { all: 5, some: 2 }
        checks:
          - script: draw
          - script: eat-dot
      - id: collides
        title: Ghosts catch the player
        levels: { all: 5, some: 2 }
        checks:
          - script: contact
          - { script: reach, role: guard }
      - id: bonus-update
        title: Bonus items are collected and expire
        levels: { all: 5, some: 2 }
        checks:
          - script: bonus-update
      - id: save-load
        title: Saving and loading scores
        levels: { all: 10, some: 5 }
        checks:
          - script: save
          - script: load
      - id: tree
        title: The score tree
        levels: { all: 15, some: 7 }
        checks:
          - script: insert
          - script: collect-descending

  - id: ghosts
    title: Ghosts
    points: 30
    clampToBand: clamp-to-bands
    bands:
      - { full: 3, min: 25, max: 30, descriptor: All three ghosts are right. }
      - { full: 2, min: 15, max: 20, descriptor: Two ghosts are right. }
      - { full: 1, min: 5, max: 10, descriptor: One ghost is right. }
      - { full: 0, min: 0, max: 0, descriptor: No ghost is right yet. }
    criteria:
      - id: patrol
        requires: &ghosts-need [input-walls/is-wall, collides/contact]
        levels: { all: 10, some: 5 }
        checks:
          - script: { name: ghost, with: { ghost: Patrol } }
      - id: shy
        requires: *ghosts-need
        levels: { all: 10, some: 5 }
        checks:
          - script: { name: ghost, with: { ghost: Shy } }
      - id: ambush
        requires: *ghosts-need
        levels: { all: 10, some: 5 }
        checks:
          - script: { name: ghost, with: { ghost: Ambush } }

  - id: difficulty
    title: Difficulty and game feel
    points: 10
    criteria:
      - id: maze-differs
        title: A maze of your own
        levels: { all: 5, some: 2 }
        checks:
          - script:
              name: maze-differs
              with:
                walls: 7fff 4001 5b6d 4001 5f7d 4411 5415 47f1 580d 4221 5a2d 4001 5b6d 4001 7fff
                minShare: 0.1
      - id: custom-bonus
        title: A bonus item of your own
        levels: { all: 5, some: 2 }
        checks:
          - script: custom-bonus

  - id: demo
    title: Demo in class
    manual: true
    levels:
      - {
          points: 5,
          descriptor: "The game runs, and a design choice, such as the tuning of LevelConfig, is explained clearly.",
        }
      - { points: 3, descriptor: "The game runs, and the explanation is vague." }
      - { points: 0, descriptor: "No show, a crash or no explanation." }

  - id: documentation
    title: Documentation
    levels:
      - { when: all, points: 5, descriptor: Each method that you wrote has a comment on its approach. }
      - {
          when: some,
          points: 3,
          descriptor: "Some of your methods have a comment, or the comments only restate the code.",
        }
      - { when: none, points: 0, descriptor: Few of your methods have a comment. }
    checks:
      - methods-commented:
          methods: &graded-methods
            - Player.handleKey
            - Player.update
            - GameMap.isOutOfGrid
            - GameMap.isWall
            - GameMap.draw/2
            - GameMap.eatDot
            - Ghost.collidesWith
            - updateBonusItems
            - ScoreTree.insert/3
            - ScoreTree.collectDescending
            - ScoreTree.saveToFile
            - ScoreTree.loadFromFile
            - Patrol.chooseTarget
            - Shy.chooseTarget
            - Ambush.chooseTarget

  - id: extension
    title: Extension
    kind: bonus
    points: 5
    choices:
      - { id: add-ons, title: Add-ons to the game }
      - { id: free-project, title: A free project }
      - { id: custom-project, title: An approved custom project in place of the game, byHand: true }
    criteria:
      - id: level-layouts
        title: A maze for each level
        choice: add-ons
        levels: { all: 1 }
        checks:
          - script: level-layouts
      - id: own-movement
        title: Player movement rewritten, with tunnels
        choice: add-ons
        levels: { all: 2 }
        checks:
          - method-changed: { method: Player.update, minShare: 0.5 }
          - script: moves-and-wraps
      - id: other-pathfinding
        title: Pathfinding unlike breadth-first search
        choice: add-ons
        requires: input-walls/is-wall
        levels: { all: 2 }
        checks:
          - script: other-pathfinding
      - id: sprite-images
        title: Sprite images
        choice: add-ons
        levels: { all: 1 }
        checks:
          - script: sprite-images
      - id: free-project
        title: A free project
        choice: free-project
        manual: true
        levels:
          - { points: 5, descriptor: "It runs, and is explained clearly." }
          - { points: 3, descriptor: "It runs, and the explanation is vague." }
          - { points: 0, descriptor: Nothing more to show. }

  - id: checklist
    title: Before you hand in
    kind: checklist
    criteria:
      - { id: compiles, title: The game compiles, checks: [script: compiles] }
      - { id: runs, title: The game doesn't crash, checks: [script: runs] }
      - { id: title-changed, title: GAME_TITLE is your own, checks: [constant-changed: { name: GAME_TITLE }] }
      - { id: ghost-names, title: Each ghost has a name of its own, checks: [script: ghost-names] }
      - { id: ghosts-turn-blue, title: All ghosts turn blue on a power pellet, checks: [script: ghosts-turn-blue] }
      - { id: leaderboard, title: The game-over screen lists scores in descending order, checks: [script: leaderboard] }
      - { id: scores-kept, title: Scores are still there after a restart, checks: [script: scores-kept] }
      - { id: no-placeholders, title: No placeholder is left, checks: [no-placeholders: { methods: *graded-methods }] }

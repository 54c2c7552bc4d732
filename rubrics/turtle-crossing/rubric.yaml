format: 1
id: turtle-crossing
title: Turtle Crossing
description: >-
  Steer a turtle across a road of cars. The work is accepted one milestone at a time: a milestone is Go when all its
  criteria are met and the one before it is Go. A course may treat the grader's Go as a recommendation until a reviewer
  has signed it off.
runtime: python-turtle
entry: main.py

actors:
  player: { controlled: true, shape: turtle, title: the turtle }
  cars: { swarm: true, title: cars }

# The course plan asks for more than most versions of this exercise do. Each of these adds one criterion.
options:
  exact-start: { default: false, description: "The turtle starts at (0, -280), facing north" }
  up-key-only: { default: false, description: "The key is Up, and nothing moves the turtle back or sideways" }
  safe-strips: { default: false, description: No car drives within 50 px of the top or bottom }
  car-rate: { default: false, description: One new car comes in six frames }
  right-to-left: { default: false, description: Cars drive from right to left }
  drawn-cars: { default: false, description: "A car is drawn as a car, without an image file" }
  whole-body: { default: false, description: A car's whole body counts as a hit }
  scoreboard-class: { default: false, description: The Scoreboard class has the form that the plan gives }
  own-tests: { default: false, description: The student's own pytest tests exist and pass }

categories:
  - id: MIL-003
    title: Player
    kind: milestone
    criteria:
      - id: starts
        title: The game starts
        description: A window opens and shows the turtle, and the program keeps running.
        checks:
          - keeps-running: { seconds: 3 }
      - id: player-moves
        title: The turtle moves
        description: Some key, tapped or held, moves the turtle toward the far side.
        checks:
          - advances: {}
            hint: Call screen.listen(), and give onkey the function itself, without brackets after its name.
      - id: player-start
        title: The turtle starts in its place
        when: exact-start
        checks:
          - begins-at: { x: 0, y: -280, heading: 90 }
      - id: player-up-only
        title: Up is the only way to move
        when: up-key-only
        checks:
          - advances: { on: Up, only: true }

  - id: MIL-004
    title: Cars
    kind: milestone
    after: MIL-003
    criteria:
      - id: cars-move
        title: Cars drive across
        description: Cars keep coming, at varied heights, and drive across from either side. They may be new or reused.
        checks:
          - swarm-moves: {}
            hint: In each turn of the game loop, move every car, and now and then make a new one.
      - id: cars-keep-clear
        title: The top and bottom are safe
        description: Measured from a car's middle.
        when: safe-strips
        checks:
          - swarm-keeps-clear: { px: 50 }
      - id: cars-rate
        title: One new car in six frames
        when: car-rate
        checks:
          - swarm-rate: { everyFrames: 6 }
      - id: cars-direction
        title: Cars drive from right to left
        when: right-to-left
        checks:
          - swarm-moves: { from: right }
      - id: cars-drawn
        title: Cars look like cars
        description: A shape of the student's own or several parts will do. The replay shows what it looks like.
        when: drawn-cars
        checks:
          - swarm-is-drawn: {}

  - id: MIL-005
    title: Collision and level up
    kind: milestone
    after: MIL-004
    criteria:
      - id: collision-ends-game
        title: A hit ends the game
        description: >-
          A square hit stops play, after the last life if there are lives. A hit that only ever sends the turtle home
          doesn't end the game. An end screen that gives way to a new game does.
        checks:
          - hit-ends-game: {}
            hint: In each turn of the game loop, measure the distance to every car, and leave the loop on a hit.
      - id: collision-whole-body
        title: The whole car counts as a hit
        when: whole-body
        checks:
          - whole-body-hits: { slackPx: 3 }
            hint: distance() measures between two middles. Compare x and y apart to cover a car's corners.
      - id: crossing-resets-player
        title: A crossing sends the turtle back
        description: At the far side, the turtle goes back to the start.
        checks:
          - crossing-sends-back: {}
      - id: cars-speed-up
        title: Cars get faster
        description: >-
          After a crossing, cars cover more pixels in a second of game time, once their speed has settled. A shorter
          pause is as good as a longer step, and it is enough for new cars to be faster. Game time is the sum of the
          game's pauses, and a frame without one counts 1/60 s. If only some cars gain, a person decides.
        checks:
          - swarm-speeds-up: {}
            hint: Keep the speed in one variable, raise it at each crossing, and move every car by it.

  - id: MIL-006
    title: Scoreboard and game over
    kind: milestone
    after: MIL-005
    criteria:
      - id: level-top-left
        title: The level is shown at the top left
        description: >-
          The middle of the text's drawn box, by fixed font metrics, lies in the top quarter and the left two fifths of
          the window. A person decides on a miss by less than 5% of the window.
        checks:
          - counter-shown:
              captions: &level [level, lvl, stage, round]
              region: { title: the top left, across: [0, 0.4], down: [0, 0.25], nearMiss: 0.05 }
      - id: level-rises
        title: The level rises by one
        description: >-
          The number rises by one with each crossing, and stays legible. It may start at 0 or 1, and a counter that
          rises per crossing counts as the level whatever its caption.
        checks:
          - counter-rises: { captions: *level }
            hint: At each crossing, add one, call clear(), and write the level again.
      - id: game-over-centre
        title: GAME OVER appears at the centre
        description: >-
          The words appear on the hit, and not before, in any case, spacing and punctuation. The middle of their box lies
          within 15% of the window's width and height from its centre. A person decides on other words in that place; a
          bare number isn't enough.
        checks:
          - end-text:
              says: GAME OVER
              region: { title: the centre, across: [0.35, 0.65], down: [0.35, 0.65], nearMiss: 0.05 }
            hint: On the hit, go to (0, 0) and write "GAME OVER" with align="center".
      - id: window-stays-open
        title: The window stays open
        description: >-
          The window is still there after the game has ended. exitonclick(), mainloop(), done(), a play-again prompt and
          a loop that keeps the window alive all do that. Reaching the end of the program closes it.
        checks:
          - window-outlasts-game: {}
            hint: Call screen.exitonclick() after the game loop.
      - id: scoreboard-class
        title: The Scoreboard class
        when: scoreboard-class
        checks:
          - defines-class:
              name: Scoreboard
              base: Turtle
              methods: [increase_level, update_scoreboard, game_over]
              uses: [FONT, write, [hideturtle, ht, visible]]
      - id: own-tests
        title: Your own tests pass
        description: They run in the sandbox, where turtle works without a screen.
        when: own-tests
        checks:
          - own-tests-pass: { atLeast: 1 }

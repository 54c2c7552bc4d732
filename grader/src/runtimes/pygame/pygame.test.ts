import { describe, expect, test } from "vitest";
import { readCounters } from "../../probes/sight/counters.ts";
import type { Actor, Scene } from "../../scene/index.ts";
import { dedent, play, sourceOf, withGame } from "../python/testing/play.ts";

const OPENING = `
import pygame, sys
pygame.init()
screen = pygame.display.set_mode((400, 300))
clock = pygame.time.Clock()
`;

const game = (code: string) => OPENING + dedent(code);
const colored = (scene: Scene, color: string) => scene.actors.filter((actor) => actor.color === color);
const byId = (scene: Scene, { id }: Actor) => scene.actors.find((actor) => actor.id === id);

describe("the pygame runtime", () => {
  test("what is drawn on a subsurface shows in the window, and an arrow has its number from pygame 1.9", () =>
    play(
      game(`
        court, x = screen.subsurface((0, 100, 400, 200)), 0
        while True:
            x += sum(50 for event in pygame.event.get() if event.type == pygame.KEYDOWN and event.key == 275)
            court.fill("navy")
            pygame.draw.rect(court, "red", (x, 0, 20, 20))
            pygame.display.flip()
            clock.tick(50)
      `),
      async (game) => {
        await game.frames(2);
        game.queue({ do: "key", key: "Right", down: true });
        await game.frames(3);
        expect(game.scene.controls.pressKeys).toEqual(["Right"]);
        expect(game.scene.actors).toMatchObject([{ x: 60, y: 190 }]);
      },
    ));

  test("a window that is opened again takes the events, and is the same surface at its new size", () =>
    play(
      game(`
        while not pygame.mouse.get_pressed()[0]:
            pygame.display.set_mode((500, 200))
            pygame.display.flip()
        while True:
            pygame.draw.rect(screen, "red", (440, 0, 20, 20))
            pygame.display.flip()
            clock.tick(50)
      `),
      async (game) => {
        await game.frames(2);
        game.queue({ do: "click", x: 10, y: 10 });
        await game.frames(5);
        expect(game.scene.actors).toMatchObject([{ x: 450, y: 190 }]);
      },
    ));

  test("held keys move a paddle, and a ball keeps its id through a bounce and a reset", () =>
    play(
      game(`
        pygame.display.set_caption("Bats")
        pygame.mixer.Sound("missing.wav").play()
        paddle, ball, speed = pygame.Rect(10, 100, 10, 60), pygame.Rect(300, 140, 10, 10), 10
        font = pygame.font.SysFont("Comic Sans MS", 24)
        while True:
            pygame.event.pump()
            if pygame.key.get_pressed()[pygame.K_UP]: paddle.y -= 5
            ball.x += speed
            if ball.right >= 400: speed = -10
            if ball.left <= 0: ball.x = 300
            screen.fill("navy")
            pygame.draw.line(screen, "white", (200, 0), (200, 300))
            pygame.draw.rect(screen, "green", paddle)
            pygame.draw.ellipse(screen, (255, 0, 0), ball)
            screen.blit(font.render("0 : 0", True, "white"), (20, 10))
            pygame.display.flip()
            clock.tick(50)
      `),
      async (game) => {
        await game.frames(1);
        const [paddle, ball] = game.scene.actors;
        expect(paddle).toMatchObject({ x: 15, y: 170, shape: "square", extent: { right: 5, top: 30 } });
        expect(game.scene).toMatchObject({
          timeMs: 20,
          window: { state: "open", title: "Bats", background: "#000080", view: { right: 400, top: 300 } },
          controls: { pressKeys: ["Up"] },
          texts: [{ text: "0 : 0", box: { left: 20, top: 290 } }],
          shapes: [{ form: "line" }],
        });
        game.queue({ do: "key", key: "Up", down: true });
        await game.frames(4);
        game.queue({ do: "key", key: "Up", down: false });
        const scenes = await game.frames(60);
        expect(byId(game.scene, paddle)).toMatchObject({ y: 190, heading: 90 });
        expect(new Set(scenes.map((scene) => byId(scene, ball)?.heading))).toEqual(new Set([0, 180]));

        game.queue({ do: "stage", actor: ball.id, x: 105, y: 55 });
        await game.frames(1);
        expect(byId(game.scene, ball)).toMatchObject({ x: 95, y: 55 });
      },
    ));

  test.each([
    ["first", "body.insert(0, head)", "body.pop()"],
    ["last", "body.append(head)", "body.pop(0)"],
  ])("a chain of cells whose head is drawn %s keeps its head as it grows, turns and wraps round", (_, grow, shrink) =>
    play(
      game(`
        head, step, body = (100, 100), (20, 0), [(100, 100)]
        board = pygame.Surface(screen.get_size()).convert()
        while True:
            for event in pygame.event.get():
                if event.type == pygame.KEYDOWN and event.key == pygame.K_DOWN: step = (0, 20)
            head = ((head[0] + step[0]) % 400, (head[1] + step[1]) % 300)
            ${grow}
            if head[0] not in (180, 220, 260): ${shrink}
            for x in range(0, 400, 20):
                for y in range(0, 300, 20):
                    pygame.draw.rect(board, (90, 90, 90 + (x + y) % 40), (x, y, 20, 20))
            for x, y in body:
                pygame.draw.rect(board, (0, 255, 0), (x, y, 20, 20))
                pygame.draw.rect(board, (0, 90, 0), (x, y, 20, 20), 1)
            screen.blit(board, (0, 0))
            pygame.display.update()
            clock.tick(10)
      `),
      async (game) => {
        await game.frames(1);
        expect(game.scene.actors).toHaveLength(1);
        const [head] = game.scene.actors;
        const xs = (await game.frames(16)).map((scene) => byId(scene, head)?.x);
        expect(xs).toEqual(xs.map((_, at) => (head.x + 20 * (at + 1)) % 400));
        await game.press("Down");
        expect(byId(game.scene, head)).toMatchObject({ y: head.y - 40, heading: 270 });
        expect(game.scene.actors).toHaveLength(4);
      },
    ),
  );

  test("a chain of cells that is drawn after one of two flips, and grows by a copy of its tail, keeps its head", () =>
    play(
      game(`
        body = [(40, 100), (20, 100)]
        while True:
            pygame.time.delay(100)
            body = [(body[0][0] + 20, 100), *body[:-1]]
            if body[0][0] in (100, 120): body.append(body[-1])
            screen.fill("black")
            pygame.display.update()
            for x, y in body: pygame.draw.rect(screen, "green", (x, y, 20, 20))
            pygame.display.update()
      `),
      async (game) => {
        await game.frames(1);
        const [head] = game.scene.actors;
        const xs = (await game.frames(6)).map((scene) => byId(scene, head)?.x);
        expect(xs).toEqual([90, 110, 130, 150, 170, 190]);
      },
    ));

  test("a chain of cells that is only some cells of a board is found, with its head", () =>
    play(
      game(`
        body = [(5, 5), (4, 5), (3, 5)]
        for step in [(1, 0)] * 3 + [(0, -1)] * 2 + [(-1, 0)] * 4:
            pygame.draw.rect(screen, "gray", (40, 40, 320, 220))
            for x in range(20):
                for y in range(15):
                    color = "green" if (x, y) in body else "red" if (x, y) == (9, 9) else "white"
                    pygame.draw.rect(screen, color, (20 * x + 1, 20 * y + 1, 18, 18))
            clock.tick(10)
            pygame.display.flip()
            body = [(body[0][0] + step[0], body[0][1] + step[1]), *body[:-1]]
      `),
      async (game) => {
        await game.frames(1);
        const head = colored(game.scene, "#00ff00").find(({ x }) => x === 110);
        await game.frames(7);
        expect(game.scene.actors).toHaveLength(4);
        expect(byId(game.scene, head)).toMatchObject({ x: 130, y: 230, heading: 180 });
      },
    ));

  test("sprites, timers and clicks work, and what is painted over is gone", () =>
    play(
      game(`
        class Block(pygame.sprite.Sprite):
            def __init__(self, place):
                super().__init__()
                self.image = pygame.Surface((20, 10))
                self.image.fill((255, 0, 0))
                self.image = pygame.transform.scale(self.image, (40, 20))
                self.rect = self.image.get_rect(center=place)
        blocks = pygame.sprite.Group()
        pygame.time.set_timer(pygame.USEREVENT, 250)
        while True:
            event = pygame.event.wait()
            for block in blocks: pygame.draw.rect(screen, "black", block.rect)
            if event.type == pygame.MOUSEBUTTONDOWN: blocks.add(Block(event.pos))
            if event.type == pygame.USEREVENT:
                for block in blocks: block.rect.x += 10
            blocks.draw(screen)
            pygame.display.flip()
      `),
      async (game) => {
        await game.wait(100);
        game.queue({ do: "click", x: 50, y: 60 });
        await game.wait(1000);
        expect(colored(game.scene, "#ff0000")).toMatchObject([{ x: 90, y: 60, extent: { right: 20 } }]);
      },
    ));

  test("the paint that rubs out a moving ball doesn't pile up in a window that is never cleared", () =>
    play(
      game(`
        screen.fill("grey")
        for x in range(20, 380):
            pygame.draw.circle(screen, "grey", (x - 1, 150), 10)
            pygame.draw.circle(screen, "red", (x, 150), 10)
            pygame.display.flip()
            pygame.display.set_caption(f"{len(screen.shown_draw_calls())} draw calls")
            clock.tick(50)
      `),
      async (game) => {
        await game.frames(100);
        expect(game.scene.actors).toMatchObject([{ color: "#ff0000", y: 150 }]);
        expect(game.scene.window.title).toBe("2 draw calls");
      },
    ));

  test("a sprite that is blitted again shows its new place, colour and opacity", () =>
    play(
      game(`
        sprite = pygame.Surface((20, 10))
        for frame in range(100):
            sprite.fill("red" if frame < 10 else "blue")
            if frame == 20: sprite.set_alpha(0)
            screen.fill("black")
            covered = screen.blit(sprite, (frame * 5, 50))
            assert covered == pygame.Rect(frame * 5, 50, 20, 10)
            pygame.display.flip()
            clock.tick(10)
      `),
      async (game) => {
        const scenes = await game.frames(25);
        expect(scenes[5]?.actors).toMatchObject([{ x: 40, y: 245, color: "#ff0000" }]);
        expect(scenes[15]?.actors).toMatchObject([{ x: 90, y: 245, color: "#0000ff" }]);
        expect(game.scene).toMatchObject({ actors: [], program: { state: "running" } });
      },
    ));

  test("a group's sprites are each seen at their own places, and one of them can be put elsewhere", () =>
    play(
      game(`
        class Rock(pygame.sprite.Sprite):
            def __init__(self, x):
                super().__init__(rocks)
                self.image, self.x, self.y = pygame.Surface((20, 10)), x, 50
                self.image.fill("red")
            def update(self):
                self.y += 2
                self.rect = pygame.Rect(self.x, self.y, 20, 10)
        rocks = pygame.sprite.Group()
        for x in (0, 100, 390): Rock(x)
        while True:
            screen.fill("black")
            rocks.update()
            rocks.draw(screen)
            assert [rect.w for rect in rocks.spritedict.values()] == [20, 20, 10]
            pygame.display.flip()
            clock.tick(10)
      `),
      async (game) => {
        await game.frames(5);
        expect(game.scene.actors).toMatchObject([10, 110, 400].map((x) => ({ x, y: 233 })));
        game.queue({ do: "stage", actor: game.scene.actors[1].id, y: 133 });
        await game.frames(5);
        expect(game.scene.actors.map(({ y }) => y)).toEqual([223, 123, 223]);
      },
    ));

  test("a thing whose place is kept in a list of xs and a list of ys can be put elsewhere", () =>
    play(
      game(`
        rockX, rockY = [0, 100], [50, 50]
        while True:
            screen.fill("black")
            for at in range(2): pygame.draw.rect(screen, "red", (rockX[at], rockY[at], 20, 10))
            pygame.display.flip()
            clock.tick(10)
      `),
      async (game) => {
        await game.frames(2);
        game.queue({ do: "stage", actor: game.scene.actors[1].id, y: 145 });
        await game.frames(2);
        expect(game.scene.actors.map(({ y }) => y)).toEqual([245, 145]);
      },
    ));

  test("a thing can be put elsewhere in a game whose group was never set up as one", () =>
    play(
      game(`
        class Wall(pygame.sprite.Group):
            def __init__(self): self.x, self.y = 100, 50
        wall = Wall()
        while True:
            screen.fill("black")
            pygame.draw.rect(screen, "red", (wall.x, wall.y, 20, 10))
            pygame.display.flip()
            clock.tick(10)
      `),
      async (game) => {
        await game.frames(2);
        game.queue({ do: "stage", actor: game.scene.actors[0].id, y: 145 });
        await game.frames(2);
        expect([game.scene.program.state, game.scene.actors[0].y]).toEqual(["running", 145]);
      },
    ));

  test("a gate that is put together from pieces is seen as two, and a number from pictures of digits is read", () =>
    play(
      game(`
        piece, gate = pygame.Surface((40, 20)), pygame.Surface((40, 280), pygame.SRCALPHA)
        piece.fill("green")
        for y in [*range(0, 100, 20), *range(180, 280, 20)]: gate.blit(piece, (0, y))
        number = pygame.Surface((32, 24), pygame.SRCALPHA)
        for x, name in ((0, "4.png"), (16, "2.png")):
            digit = pygame.Surface((16, 24))
            digit.fill("white")
            pygame.image.save(digit, name)
            number.blit(pygame.image.load(name), (x, 0))
        for x in range(300, 0, -5):
            screen.fill("black")
            screen.blit(gate, (x, 0))
            screen.blit(number, (20, 10))
            pygame.display.flip()
            clock.tick(10)
      `),
      async (game) => {
        await game.frames(3);
        expect(colored(game.scene, "#00ff00").map(({ y }) => Math.round(y / 10))).toEqual([25, 7]);
        expect(readCounters(game.scene).map(({ value }) => value)).toEqual([42]);
      },
    ));

  test("of a long level that is drawn whole, only the part near the window is reported", () =>
    play(
      game(`
        for scrolled in range(0, 5000, 5):
            screen.fill("black")
            for post in range(1000): pygame.draw.rect(screen, "green", (post * 200 - scrolled, 0, 20, 100))
            pygame.display.flip()
            clock.tick(10)
      `),
      async (game) => {
        await game.frames(2);
        expect(game.scene.actors.map(({ x }) => x)).toEqual([0, 200, 400, 600]);
      },
    ));

  test("a border that is painted in a backdrop's file is reported as an outline", () =>
    play(
      game(`
        picture = pygame.Surface((400, 300))
        picture.fill("brown")
        picture.fill("white", (30, 20, 330, 270))
        pygame.image.save(picture, "court.png")
        court = pygame.image.load("court.png")
        while True:
            screen.blit(court, (0, 0))
            pygame.display.flip()
            clock.tick(10)
      `),
      async (game) => {
        await game.frames(2);
        expect(game.scene.shapes.filter(({ outline }) => outline)).toMatchObject([{ points: [30, 280, 360, 10] }]);
      },
    ));

  test("a picture of a gate is seen as its two halves", () =>
    play(
      game(`
        picture = pygame.Surface((40, 280), pygame.SRCALPHA)
        picture.fill("green", (0, 0, 40, 100))
        picture.fill("green", (0, 180, 40, 100))
        pygame.image.save(picture, "gate.png")
        gate = pygame.image.load("gate.png")
        for x in range(300, 0, -5):
            screen.fill("black")
            screen.blit(gate, (x, 0))
            pygame.display.flip()
            clock.tick(10)
      `),
      async (game) => {
        await game.frames(3);
        expect(game.scene.actors.map(({ y }) => Math.round(y / 10))).toEqual([25, 7]);
      },
    ));

  test("a backdrop with transparent margins hides what it is drawn over", () =>
    play(
      game(`
        picture = pygame.Surface((400, 300), pygame.SRCALPHA)
        picture.fill("gray", (60, 0, 280, 300))
        pygame.image.save(picture, "road.png")
        road = pygame.image.load("road.png")
        for y in range(0, 200, 5):
            screen.blit(road, (0, 0))
            pygame.draw.rect(screen, "red", (200, y, 20, 30))
            pygame.display.flip()
            clock.tick(10)
      `),
      async (game) => {
        await game.frames(10);
        expect(colored(game.scene, "#ff0000")).toHaveLength(1);
      },
    ));

  test("a game-over loop that never draws still takes keys, and quitting closes the window", () =>
    play(
      game(`
        from tkinter import messagebox
        messagebox.showinfo("Lost", "Play again")
        while not any(event.type == pygame.KEYDOWN and event.unicode == "q" for event in pygame.event.get()): pass
        pygame.quit()
        sys.exit()
      `),
      async (game) => {
        expect((await game.settle()).program).toMatchObject({ for: "dialog", prompt: "Play again" });
        await game.answer("");
        await game.wait(500);
        expect(game.scene).toMatchObject({ program: { state: "running" }, controls: { pressKeys: ["q", "*"] } });
        await game.press("q");
        expect(game.scene).toMatchObject({ program: { state: "ended" }, window: { state: "closed" } });
      },
    ));

  test("a score can be read through a faint picture that lies over the whole window", () =>
    play(
      game(`
        pygame.image.save(screen, "glass.png")
        glass = pygame.image.load("glass.png").convert_alpha()
        glass.set_alpha(70)
        while True:
            screen.fill("navy")
            screen.blit(pygame.font.Font(None, 30).render("Score: 7", True, "white"), (10, 10))
            screen.blit(glass, (0, 0))
            pygame.display.flip()
            clock.tick(50)
      `),
      async (game) => {
        await game.frames(2);
        expect(readCounters(game.scene).map(({ value }) => value)).toEqual([7]);
      },
    ));

  test("the first events are the window's own, and a key has its scan code", () =>
    play(
      game(`
        while True:
            for event in pygame.event.get(): pass
            if event.type == pygame.KEYUP: sys.exit(print(event.scancode))
            clock.tick(60)
      `),
      async (game) => {
        await game.frames(2);
        await game.press("Up");
        expect(game.output).toBe("82\n");
      },
    ));

  test("a large picture has the same pixels in a later playthrough, whatever the first did to it", () => {
    const source = game(`
      picture = pygame.image.load("large.tga")
      print(picture.get_size(), tuple(picture.get_at((0, 0))), tuple(picture.get_at((119, 99))))
      picture.fill("blue")
    `);
    // A TGA file of 120 by 100 pixels with alpha, from the top down, of which only the last is painted.
    const header = Buffer.from([0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 120, 0, 100, 0, 32, 0x28]);
    const bytes = Buffer.concat([header, Buffer.alloc((120 * 100 - 1) * 4), Buffer.from([3, 2, 1, 100])]);
    return withGame(sourceOf({ "main.py": source, "large.tga": bytes }), {}, async (context) => {
      for (const title of ["First", "Second", "Third"]) {
        const printed = await context.play({ title }, (game) => game.settle().then(() => game.output));
        expect(printed).toBe("(120, 100) (0, 0, 0, 0) (1, 2, 3, 100)\n");
      }
    });
  });

  test("another machine's font, a deep copy of a surface and a picture that is loaded twice all work", () =>
    play(
      game(`
        import copy
        pygame.font.Font("/Library/Fonts/Chalk.ttf", 20), pygame.font.Font(r"C:\\Windows\\Fonts\\arial.ttf", 20)
        pygame.image.save(copy.deepcopy(pygame.Surface((4, 4))), "dot.png")
        pygame.image.load("dot.png").fill("red")
        print(tuple(pygame.image.load("dot.png").get_at((0, 0))))
        pygame.font.Font("fonts/forgotten.ttf", 20)
      `),
      async (game) => {
        await game.settle();
        expect(game.output).toBe("(0, 0, 0, 255)\n");
        expect(game.scene.program).toMatchObject({ state: "crashed", error: { source: { line: 10 } } });
      },
    ));

  test("a game that reads the window's pixels finds them painted, and a bad call is the student's crash", () =>
    play(
      game(`
        screen.fill((1, 2, 3))
        print(tuple(screen.get_at((200, 200))))
        pygame.draw.rect(screen, "no such colour", (0, 0, 5, 5))
      `),
      async (game) => {
        await game.settle();
        expect(game.output).toBe("(1, 2, 3, 255)\n");
        expect(game.scene.program).toMatchObject({ state: "crashed", error: { source: { file: "main.py", line: 7 } } });
      },
    ));
});

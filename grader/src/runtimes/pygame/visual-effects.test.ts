import { expect, test } from "vitest";
import { play } from "../python/testing/play.ts";

const countsOn = (backdrop) => `import pygame
pygame.init()
screen, clock, font = pygame.display.set_mode((400, 300)), pygame.time.Clock(), pygame.font.Font(None, 30)
for count in range(100):
    ${backdrop}
    screen.blit(font.render(str(count), True, "white"), (10, 10))
    pygame.display.flip()
    clock.tick(50)
`;

test.each([
  ["lines across", "for y in range(300): pygame.draw.line(screen, (0, 0, y // 2), (0, y), (400, y))"],
  ["wider lines down", "for x in range(0, 400, 2): pygame.draw.line(screen, (0, 0, x // 2), (x, 0), (x, 300), 2)"],
  ["an array", 'pygame.surfarray.blit_array(screen, __import__("numpy").full((400, 300, 3), 40))'],
])("a backdrop that is painted as %s hides the frame before", (_, backdrop) =>
  play(countsOn(backdrop), async (game) => {
    await game.frames(5);
    expect(game.scene.texts).toHaveLength(1);
  }),
);

test("lines with gaps between them hide nothing", () =>
  play(countsOn('for y in range(0, 300, 3): pygame.draw.line(screen, "navy", (0, y), (400, y))'), async (game) => {
    await game.frames(5);
    expect(game.scene.texts.length).toBeGreaterThan(1);
  }));

test.each([
  [40, 0],
  [200, 1],
])("a disc with an alpha of %i gives %i actors", (alpha, count) => {
  const disc = `disc = pygame.Surface((30, 30), pygame.SRCALPHA); pygame.draw.circle(disc, (255, 0, 0, ${alpha}), (15, 15), 15)`;
  return play(countsOn(`screen.fill("black"); ${disc}; screen.blit(disc, (count, 100))`), async (game) => {
    await game.frames(5);
    expect(game.scene.actors).toHaveLength(count);
  });
});

test("a frame that is shown a little out of place, to shake the screen, moves nothing", () => {
  const frame = 'frame = pygame.Surface((400, 300)); pygame.draw.rect(frame, "red", (100, 100, 20, 20))';
  return play(countsOn(`${frame}; screen.blit(frame, (count + 1, -count))`), async (game) => {
    await game.frames(5);
    expect(game.scene.actors).toMatchObject([{ x: 110, y: 190 }]);
  });
});

test("moving sprites that are drawn block by block are not taken for dust", () => {
  const block = "(at // 25 * 35 + at % 5 * 4 + count, 100 + at % 25 // 5 * 4, 4, 4)";
  const sprites = `screen.fill("black"); [pygame.draw.rect(screen, "red", ${block}) for at in range(250)]`;
  return play(countsOn(sprites), async (game) => {
    await game.frames(5);
    expect(game.scene.actors).toHaveLength(10);
  });
});

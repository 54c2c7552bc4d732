import { expect, test } from "vitest";
import { actorAt, record } from "../testing/scenes.ts";
import { trackThrough } from "./track.ts";

const follow = (id, scenes) =>
  trackThrough(
    scenes[0].actors.find((actor) => actor.id === id),
    scenes[0],
    scenes,
  );

test("a track keeps its actor while older ones leave, and while the order changes", () => {
  const scenes = record(6, (frame) => {
    const older = [1, 2, 3].slice(frame).map((id) => actorAt(id, 0, 100));
    const [player, other] = [actorAt(4, frame * 10, 0), actorAt(5, 0, -100)];
    return { actors: frame < 5 ? [...older, player, other] : [other, player] };
  });
  expect(follow(4, scenes).strides.map(({ px }) => px)).toEqual([10, 10, 10, 10, 10]);
});

test("a track goes on with a newcomer of its kind, and never with one that was there beside it", () => {
  const beside = actorAt(2, 50, 50);
  const scenes = record(4, (frame) => ({
    actors: [[actorAt(1, 0, 0)], [actorAt(1, 10, 0), beside], [beside], [beside, actorAt(3, -40, 0)]][frame],
  }));
  expect(follow(1, scenes.slice(0, 3))).toMatchObject({ gone: true, actor: { id: 1 } });
  expect(follow(1, scenes)).toMatchObject({ gone: false, actor: { id: 3 } });
});

test("the work of following every actor of a crowd grows with the crowd, and not with its square", () => {
  const readsFor = (count) => {
    let reads = 0;
    const counted = (actors) =>
      new Proxy(actors, {
        get(list, key) {
          reads += 1;
          return list[key];
        },
      });
    const scenes = record(40, (frame) => ({
      actors: counted(Array.from({ length: count + frame }, (_, id) => actorAt(id, frame, 0))),
    }));
    const [first, second, ...later] = scenes;
    const tracks = first.actors.map((actor) => trackThrough(actor, first, [second]));
    reads = 0;
    for (const track of tracks) for (const scene of later) track.see(scene);
    return reads;
  };
  expect(readsFor(200)).toBe(4 * readsFor(50));
});

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { findProgram, openSandbox } from "../../sandbox/index.ts";
import { getJdk, JAVAFX_FOLDER } from "./find-jdk.ts";
import { FILES_INSIDE, runWithJdk } from "./testing/plain-javac.ts";
import { withJava } from "./testing/play.ts";

const read = (path) => ({ path, bytes: readFileSync(new URL(`testing/window/${path}`, import.meta.url)) });

async function onRealToolkit() {
  const { home } = getJdk();
  const script = `
    ${home}/bin/javac -J-XX:TieredStopAtLevel=1 -cp '${JAVAFX_FOLDER}/*' -d /tmp ${FILES_INSIDE}/*.java || exit
    mkfifo display; Xvfb -displayfd 3 -nolisten tcp -screen 0 640x480x24 3>display >/dev/null 2>&1 &
    read number < display
    DISPLAY=:$number timeout 120 ${home}/bin/java -XX:TieredStopAtLevel=1 -Dprism.order=sw -Duser.home=/tmp \\
      -Djava.library.path=$(echo /usr/lib/*/jni) -cp '/tmp:${JAVAFX_FOLDER}/*' Referee`;
  const sandbox = await openSandbox({ kind: "bubblewrap" });
  const paths = ["/usr", "/bin", "/etc/fonts", "/var/cache/fontconfig"];
  const files = [read("Tour.java"), read("Referee.java")];
  return (await runWithJdk(sandbox, files, ["/bin/sh", "-c", script], paths).finally(() => sandbox.close())).stdout;
}

function covers({ form, points }, x, y) {
  const [left, top, right, bottom] = points;
  const [across, down] = [(2 * x - left - right) / (right - left), (2 * y - top - bottom) / (top - bottom)];
  if (form === "oval") return Math.hypot(across, down) <= 1;
  if (form !== "polygon") return Math.max(Math.abs(across), Math.abs(down)) <= 1;
  let inside = false;
  for (let at = 0, before = points.length - 2; at < points.length; before = at, at += 2) {
    const [x1, y1, x2, y2] = [points[at], points[at + 1], points[before], points[before + 1]];
    if (y1 > y !== y2 > y && x < x1 + ((x2 - x1) * (y - y1)) / (y2 - y1)) inside = !inside;
  }
  return inside;
}

function colourAt({ shapes, actors, window }, x, y) {
  const parts = actors.flatMap(({ parts = [], layer, ...at }) =>
    parts.map(({ points, color }) => ({
      form: "polygon",
      layer,
      color,
      points: points.map((value, index) => value + (index % 2 ? at.y : at.x)),
    })),
  );
  const over = [...shapes, ...parts].filter((shape) => covers(shape, x, y)).sort((a, b) => b.layer - a.layer);
  return over[0]?.color ?? window.background;
}

test.skipIf(!findProgram("Xvfb"))(
  "the stand-in gives the events, layout and picture that the real toolkit does",
  async () => {
    const lines = (await onRealToolkit()).trim().split("\n");
    const game = await withJava({ "Tour.java": read("Tour.java").bytes }, (context) =>
      context.play({ title: "tour" }, async (game) => {
        await game.wait(300);
        await game.press("Left");
        await game.press("w");
        return game;
      }),
    );
    const log = lines.filter((line) => !line.startsWith("pixel"));
    expect(log.length).toBeGreaterThan(6);
    expect(game.output.trim().split("\n")).toEqual(log);

    // A pixel on an edge is a blend, so only those whose surroundings are of one colour are compared.
    const pixels = lines.filter((line) => line.startsWith("pixel")).map((line) => line.split(" ").slice(1));
    const compared = pixels.flatMap(([x, y, real]) => {
      const near = [-2, 3].flatMap((dx) =>
        [-2, 3].map((dy) => colourAt(game.scene, Number(x) + dx, -(Number(y) + dy))),
      );
      return new Set(near).size === 1 && Number(y) < 195 ? [{ x, y, real: `#${real}`, ours: near[0] }] : [];
    });
    expect(new Set(compared.map(({ ours }) => ours)).size).toBe(6);
    expect(compared.length).toBeGreaterThan(380);
    const channels = (colour) => [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));
    expect(
      compared.filter(({ real, ours }) => channels(real).some((value, at) => Math.abs(value - channels(ours)[at]) > 1)),
    ).toEqual([]);
  },
);

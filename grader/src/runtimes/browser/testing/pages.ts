import { withSubmission } from "../../../grading/with-submission.ts";
import type { CheckContext } from "../../../probes/check-context.ts";
import type { Game } from "../../../probes/game.ts";
import type { Rubric } from "../../../rubric/rubric.ts";
import { middleOf, type Text } from "../../../scene/index.ts";
import { sourceOf } from "../../python/testing/play.ts";

type Visit = (name: string, probe: (game: Game) => Promise<unknown>) => Promise<unknown>;

/** Serves many pages as one site, since a browser is dear to start. A visit follows the first page's link of that name. */
export function withPages(
  files: Record<string, string>,
  use: (visit: Visit, context: CheckContext) => Promise<void>,
): Promise<void> {
  const names = Object.keys(files).flatMap((path) => /^(.*)\.html$/.exec(path)?.[1] ?? []);
  const links = names.map((name) => `<p><a href="${name}.html" target="_blank">${name}</a></p>`);
  const site = sourceOf({ ...files, "index.html": `${links.join("")}<script></script>` });
  return withSubmission(site, { runtimes: ["browser"] } as Rubric, {}, (context) => {
    const visit: Visit = (name, probe) =>
      context.play({ title: name }, async (game) => {
        const { texts } = await game.settle();
        await game.click(middleOf((texts.find(({ text }) => text === name) as Text).box));
        return probe(game);
      });
    return use(visit, context);
  });
}

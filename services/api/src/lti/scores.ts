import { z } from "zod";
import { type Answer, CallFailure, type Outcome, outcomeOf } from "../outbox/call.ts";
import type { Services } from "../services.ts";
import { type Context, syncSoon } from "./contexts.ts";
import { callService, readAnswer, reasonOf } from "./platform-calls.ts";
import { getPlatform, type Platform } from "./platforms.ts";
import { externalId, SCOPES } from "./protocol.ts";

/** One student's final grade, for one column of an LMS's gradebook. */
export interface Score {
  lineItemUrl: string;
  subject: string;
  points: number;
  max: number;
  comment: string;
  submittedAt?: number;
}

/** An LMS may round what it shows. This is a share of the maximum. */
const ROUNDING = 0.005;

const resultsSchema = z.array(
  z.object({ userId: externalId, resultScore: z.number().nullish(), resultMaximum: z.number().nullish() }),
);

/** A line item's address may have a query, which must stay last. */
function urlUnder(lineItemUrl: string, name: string): URL {
  const url = new URL(lineItemUrl);
  url.pathname = `${url.pathname.replace(/\/$/, "")}/${name}`;
  return url;
}

function bodyOf({ subject, points, max, comment, submittedAt }: Score, { product }: Context, now: number): string {
  return JSON.stringify({
    userId: subject,
    scoreGiven: points,
    scoreMaximum: max,
    comment,
    // Any other progress erases the grade that the LMS has, so none is ever sent.
    activityProgress: "Completed",
    gradingProgress: "FullyGraded",
    // The time of this try, not of the change: Moodle refuses a score that was made before the last one arrived.
    // That is safe, since the outbox sends one at a time and only the newest.
    timestamp: new Date(now).toISOString(),
    submission: submittedAt === undefined ? undefined : { submittedAt: new Date(submittedAt).toISOString() },
    // Canvas would count each score as an attempt of the student's, and refuse it when those run out.
    "https://canvas.instructure.com/lti/submission": product === "canvas" ? { new_submission: false } : undefined,
  });
}

/** What a refused score means, in words for staff, and whether trying again can help. */
function refusalOf(answer: Answer, { product }: Context, now: number): Outcome {
  const { status, text } = answer;
  const outcome = outcomeOf(answer, now);
  const explain = (words: string, result = outcome.result): Outcome => ({
    ...outcome,
    result,
    answer: `${words} (${reasonOf(answer)})`,
  });
  if (status === 409 || (status === 400 && /before last updated/i.test(text))) {
    return explain("The LMS's grade has a later time than Playmark's clock shows.", "retry");
  }
  if (status === 401) return explain("The LMS didn't take Playmark's access token.", "retry");
  if (status === 404) return explain("The LMS no longer has this activity or its column.");
  if (outcome.pauseMs) return explain("The LMS asks Playmark to slow down.");
  if (status === 500 && product === "moodle") return explain("The grade may be locked in Moodle's gradebook.");
  return explain(status >= 500 ? "The LMS failed." : "The LMS refused the grade.");
}

/** What the gradebook shows, if that isn't the score. A failure to tell proves nothing against it. */
async function findOtherGrade(services: Services, platform: Platform, score: Score): Promise<string | undefined> {
  const url = urlUnder(score.lineItemUrl, "results");
  url.searchParams.set("user_id", score.subject);
  const request = { url: url.href, headers: { accept: "application/vnd.ims.lis.v2.resultcontainer+json" } };
  try {
    const answer = await callService(services, platform, SCOPES.results, request);
    const results = readAnswer(services, answer, resultsSchema, "the grade");
    const { resultScore, resultMaximum } = results.find(({ userId }) => userId === score.subject) ?? {};
    if (typeof resultScore !== "number" || !resultMaximum) return undefined;
    const differs = Math.abs(resultScore / resultMaximum - score.points / score.max) > ROUNDING;
    return differs ? `${resultScore} / ${resultMaximum}` : undefined;
  } catch (error) {
    if (error instanceof CallFailure) return undefined;
    throw error;
  }
}

/** Posts a score and reads it back, since an LMS also says yes to one that a teacher's own grade hides. */
export async function postScore(services: Services, context: Context, score: Score): Promise<Outcome> {
  const { clock } = services;
  const platform = await getPlatform(services, context.platform_id);
  const answer = await callService(services, platform, SCOPES.score, {
    url: urlUnder(score.lineItemUrl, "scores").href,
    headers: { "content-type": "application/vnd.ims.lis.v1.score+json" },
    body: bodyOf(score, context, clock.now()),
  });
  // Reading the gradebook's columns tells whether this one has been deleted, and finds any that replaces it.
  if (answer.status === 404) await syncSoon(services, context.id);
  if (!answer.ok) return refusalOf(answer, context, clock.now());

  const canRead = context.grade_scopes?.split(" ").includes(SCOPES.results);
  const other = canRead && (await findOtherGrade(services, platform, score));
  if (!other) return outcomeOf(answer, clock.now());
  const cause =
    score.points > score.max ? "It may allow no more than the maximum." : "Someone may have overridden it there.";
  return { result: "failed", answer: `The LMS took the grade, but shows ${other}. ${cause}` };
}

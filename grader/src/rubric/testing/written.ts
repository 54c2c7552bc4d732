import { loadRubric } from "../index.ts";

export function filesOf(texts: Record<string, string>) {
  return Object.entries(texts).map(([path, text]) => ({ path, bytes: Buffer.from(text) }));
}

export function loadYaml(yaml: string, options = {}) {
  return loadRubric({ name: "rubric.yaml", bytes: Buffer.from(yaml) }, options);
}

/** The message of the rubric's error that `loading` ends in. */
export async function refusalOf(loading: Promise<unknown>): Promise<string> {
  const error = await loading.then(
    () => new Error("It was accepted."),
    (thrown) => thrown,
  );
  if (error.owner !== "rubric") throw error;
  return error.message;
}

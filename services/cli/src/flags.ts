import { InvalidArgumentError, Option } from "commander";

/** A parser for a flag that takes a whole number from `min` to `max`. */
export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    const value = /^\d+$/.test(text) ? Number(text) : Number.NaN;
    if (value >= min && value <= max) return value;
    throw new InvalidArgumentError(`It must be a whole number from ${min} to ${max}.`);
  };
}

export function rubricFlag(): Option {
  return new Option(
    "--rubric <id|path>",
    "a built-in rubric's id, or a YAML file, folder or zip",
  ).makeOptionMandatory();
}

const FORMATS = ["text", "json", "html", "csv", "junit", "markdown", "gradescope"] as const;

export function formatFlag(): Option {
  return new Option("--format <format>", "how to print the reports").choices(FORMATS).default("text");
}

export function serverFlag(): Option {
  return new Option("--server <url>", "the service's address").env("PLAYMARK_URL");
}

export function seedFlag(): Option {
  return new Option("--seed <n>", "the same seed gives the same report")
    .argParser(wholeNumber(0, Number.MAX_SAFE_INTEGER))
    .default(1);
}

export function sandboxFlag(): Option {
  return new Option("--sandbox <kind>", "where games run (default: docker if it is ready, else bubblewrap)").choices([
    "docker",
    "bubblewrap",
  ]);
}

export function jobsFlag(): Option {
  return new Option("--jobs <n>", "how many to grade at once (default: one for each core)").argParser(
    wholeNumber(1, 256),
  );
}

/** `--option name` and `--option name=off`, gathered as `{ name: boolean }`. */
export function rubricOptionFlag(): Option {
  return new Option("--option <name[=off]>", "switch one of the rubric's options on or off; may be repeated").argParser(
    (text, earlier: Record<string, boolean> | undefined) => {
      const [, name, state = "on"] = /^([^=]+)(?:=(on|off))?$/.exec(text) ?? [];
      if (!name) throw new InvalidArgumentError("Write it as name, name=on or name=off.");
      return { ...earlier, [name]: state === "on" };
    },
  );
}

/** The values of the flags that every command that grades has. */
export interface GradingFlags {
  rubric: string;
  seed: number;
  sandbox?: "docker" | "bubblewrap";
  jobs?: number;
  option?: Record<string, boolean>;
}

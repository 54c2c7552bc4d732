import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type * as Esbuild from "esbuild";
import { packageFile } from "../../package/index.ts";
import buildOptions from "./assets.build.json" with { type: "json" };

/** What a page with a `<ReportView>` must load. */
export interface ReportAssets {
  stylesheet: string;
  script: string;
}

let assets: ReportAssets | undefined;

/** The source tree has no build step, and an installed package has no esbuild. */
function builtFiles(): (name: string) => string {
  if (!import.meta.url.endsWith(".ts")) return (name) => readFileSync(packageFile(buildOptions.outdir, name), "utf8");
  const { buildSync }: typeof Esbuild = createRequire(import.meta.url)("esbuild");
  const { outputFiles } = buildSync({ ...buildOptions, absWorkingDir: packageFile(), write: false });
  return (name) => outputFiles.find(({ path }) => path.endsWith(name))?.text ?? "";
}

export function reportAssets(): ReportAssets {
  if (!assets) {
    const read = builtFiles();
    assets = { stylesheet: read("report.css"), script: read("player.js") };
  }
  return assets;
}

import { existsSync } from "node:fs";
import { join } from "node:path";
import { PlaymarkError, packageFile } from "../../package/index.ts";
import { DRIVER_FOLDER, hostFolders, imageName, type SandboxProgram, toolsFolder } from "../../sandbox/index.ts";
import type { Runtime } from "../runtime.ts";
import { findProject } from "./find-project.ts";
import { LIBRARIES_FOLDER } from "./libraries.ts";

/** Where Debian's package puts it. */
export const HEADLESS_CHROMIUM = "/usr/lib/chromium/chromium-headless-shell";
/** `npm run build` bundles the driver into this folder. */
export const BROWSER_DRIVER = "dist/browser-driver";
const FONTS = ["/etc/fonts", "/usr/share/fonts", "/usr/share/fontconfig", "/var/cache/fontconfig"];

function launch(node: string, librariesFolder: string) {
  return {
    command: [node, "--v8-pool-size=1", `${DRIVER_FOLDER}/main.mjs`, HEADLESS_CHROMIUM, librariesFolder],
    env: { TZ: "UTC", LANG: "en_US.UTF-8" },
  };
}

const program: SandboxProgram = {
  id: "browser",
  memoryMb: 1024,
  docker: () => ({
    ...launch("/usr/local/bin/node", `/opt/playmark/tools/${LIBRARIES_FOLDER}`),
    image: imageName("browser"),
  }),
  async bubblewrap() {
    if (!existsSync(HEADLESS_CHROMIUM)) {
      const message = `The browser runtime is not installed. Run "playmark setup --runtime browser", which needs Debian's chromium-headless-shell. On another system, use Docker.`;
      throw new PlaymarkError("system", "runtime-missing", message);
    }
    const libraries = join(toolsFolder(), LIBRARIES_FOLDER);
    const driver = { host: packageFile(BROWSER_DRIVER), inside: DRIVER_FOLDER };
    return {
      ...launch(process.execPath, libraries),
      folders: [...hostFolders(process.execPath, libraries, ...FONTS), driver],
    };
  },
};

export const browser: Runtime = {
  id: "browser",
  language: "Chromium",
  abilities: { stages: true, calls: false, ownTests: false, repeatsKeys: true },
  isOptional: true,
  program: () => program,
  findProject: async (submission, { entry, title }) => findProject(submission, entry, title),
};

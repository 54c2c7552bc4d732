import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { folderOfLibrary, LIBRARIES, type LibraryId } from "../libraries.ts";

export interface KeptFile {
  bytes: Buffer;
  extension: string;
  /** For the report: `p5 1.11.13`. */
  title: string;
}

const P5_FILE = /\/p5(?:\.(sound|dom))?(?:\.min)?\.js$|\/p5(?:@[\d.]+)?$/i;
const JQUERY_FILE = /\/jquery(?:-[\d.]+|-latest)?(?:\.slim)?(?:\.min)?\.js$/i;
const BOOTSTRAP_FILE = /\/bootstrap(?:\.bundle)?(?:\.min)?\.(css|js)$/i;
const PHASER_FILE = /\/phaser(?:-arcade-physics)?(?:\.min)?\.js$/i;
const REACT_FILE = /\/(react(?:-dom)?)(?:\.development|\.production)?(?:\.min)?\.js$/i;
/** What comes before and after a library's own code. */
const WRAPPERS: Partial<Record<LibraryId, [string, string]>> = {
  // Pages set the options of Tailwind 3 on this global.
  tailwind: ["globalThis.tailwind ??= {};", ""],
  // React would otherwise put its work off through a message channel, which runs on real time.
  react: ["{ const setImmediate = (work) => queueMicrotask(work);", "\n}"],
};

function chooseBootstrap(path: string, isStyle: boolean): { id: LibraryId; file?: string } | undefined {
  if (/[@/]3\.\d/.test(path))
    return isStyle ? { id: "bootstrap-3", file: LIBRARIES["bootstrap-3"].files[0] } : undefined;
  return { id: "bootstrap", file: LIBRARIES.bootstrap.files[isStyle ? 0 : 1] };
}

/** Which package stands for an address, and which of its files. */
function choose({ host, pathname: path }: URL): { id: LibraryId; file?: string } | undefined {
  if (host === "cdn.tailwindcss.com" || path.includes("/@tailwindcss/browser")) {
    return { id: "tailwind", file: LIBRARIES.tailwind.files[0] };
  }
  const bootstrap = BOOTSTRAP_FILE.exec(path);
  if (bootstrap) return chooseBootstrap(path, bootstrap[1]?.toLowerCase() === "css");
  if (JQUERY_FILE.test(path)) return { id: "jquery", file: LIBRARIES.jquery.files[0] };
  const react = REACT_FILE.exec(path)?.[1]?.toLowerCase() as "react" | "react-dom" | undefined;
  if (react) return { id: react, file: LIBRARIES[react].files[0] };
  if (PHASER_FILE.test(path)) {
    const id = /phaser-ce|[@/]v?2\.\d/.test(path) ? "phaser-2" : "phaser";
    return { id, file: LIBRARIES[id].files[0] };
  }
  const p5 = P5_FILE.exec(path);
  if (!p5) return undefined;
  const addOn = p5[1]?.toLowerCase();
  const id = `p5-${/[@/]v?([012])(?:\.\d+){0,2}(?:\/|$)/.exec(path)?.[1] ?? 1}` as LibraryId;
  // p5.dom has been part of p5 itself since 0.10.
  if (addOn === "dom") return { id };
  const file = LIBRARIES[id].files[addOn ? 1 : 0];
  return file === undefined || path.includes("/p5.sound@") ? undefined : { id, file };
}

/** Our copy of the well-known library that a page asks a CDN for, if `root` has one. */
export function findKeptFile(root: string, url: URL): KeptFile | undefined {
  const chosen = choose(url);
  const folder = chosen && join(root, folderOfLibrary(chosen.id));
  if (!folder || !existsSync(folder)) return undefined;
  const { name, version } = LIBRARIES[chosen.id];
  const bytes = chosen.file ? readFileSync(join(folder, chosen.file)) : Buffer.alloc(0);
  const [before, after] = WRAPPERS[chosen.id] ?? ["", ""];
  return {
    bytes: Buffer.concat([Buffer.from(before), bytes, Buffer.from(after)]),
    extension: chosen.file?.endsWith(".css") ? ".css" : ".js",
    title: `${name} ${version}`,
  };
}

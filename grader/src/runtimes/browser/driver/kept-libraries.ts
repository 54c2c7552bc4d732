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
/** Pages set the options of Tailwind 3 on this global. */
const TAILWIND_GLOBAL = "globalThis.tailwind ??= {};";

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
  return {
    bytes: chosen.id === "tailwind" ? Buffer.concat([Buffer.from(TAILWIND_GLOBAL), bytes]) : bytes,
    extension: chosen.file?.endsWith(".css") ? ".css" : ".js",
    title: `${name} ${version}`,
  };
}

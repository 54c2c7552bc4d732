import { posix } from "node:path";
import { isWebLibrary } from "../../../intake/web-files.ts";
import type { SentFile } from "../../protocol.ts";
import { pathsFromInnerFolders, pathsOfModule } from "../addresses.ts";
import { PACKAGES_PATH } from "../packages.ts";
import { ORIGIN } from "../page-link.ts";
import { compileScript, findPackage, forwardTo, moduleOfSheet } from "./bundler.ts";
import { findKeptFile } from "./kept-libraries.ts";
import { findStandIn, ICON_FONT, ICON_SCRIPT, ICON_STYLE, isCalledLibrary } from "./stand-ins.ts";

export interface Answer {
  status: number;
  type: string;
  base64: string;
}

const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".htm": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".mjs": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".scss": "text/css; charset=utf-8",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};
const SERVED_FOLDERS = ["public", "static"];
/** The folder that a server takes its pages from, or the top one. */
const PAGES_FOLDER = /^(?:(.*\/)?(?:views|templates)\/)?/;
const NEEDS_BUILD = /\.(s[ac]ss|less)$/;
/** Variables, line comments, joined names and Sass's own rules. */
const ONLY_SASS = /\$|(?<!:)\/\/|&[\w-]|@(?!media|keyframes|font-face|import url)/;
const P5_SOURCE = /(^|\/)p5\.js$/i;
/** Unless it is minified, p5 checks the arguments of every call only to print advice, at several times the cost. */
const P5_WITHOUT_CHECKS = Buffer.from("\n;if (globalThis.p5) p5.disableFriendlyErrors = true;");
const NOT_FOUND: Answer = { status: 404, type: "text/plain", base64: "" };
/** A background in a style sheet, or a picture in a page that has no name by which a script could find it. */
const ORNAMENT = /\burl\([^\s()]{1,2000}|<img\b(?![^<>]{0,2000}\b(?:id|class|name)\s*=)[^<>]{1,2000}/gi;
const SHEET_FILE = /\.s?css$/i;
const PICTURE_FILE = /\.(png|jpe?g|gif|svg|webp)$/i;
const SOUND_FILE = /\.(mp3|wav|ogg|m4a|aac|flac)$/i;
/** A WAV file of two samples. */
const SILENCE: Answer = {
  status: 200,
  type: "audio/wav",
  base64: "UklGRigAAABXQVZFZm10IBAAAAABAAEARKwAAIhYAQACABAAZGF0YQQAAAAAAAAA",
};
const GREY_PICTURE = `<svg xmlns="http://www.w3.org/2000/svg" width="32" height="32">
  <rect width="32" height="32" fill="grey"/></svg>`;
/** What editors and hosts add to a page. No game depends on it. */
const HARMLESS_SCRIPT = /livereload|browser-sync|analytics|googletagmanager|bootstrap|popper|replit/i;

function answerWith(extension: string, content: string | Buffer): Answer {
  return {
    status: 200,
    type: TYPES[extension] ?? "application/octet-stream",
    base64: Buffer.from(content).toString("base64"),
  };
}

const textOf = ({ base64 }: Answer): string => Buffer.from(base64, "base64").toString();

/**
 * A page may give the hash of a library, and our copy is of another version. An `async` script races the rest of its page,
 * which wins on a student's machine. Latin-1 keeps each byte as it is.
 */
function adapted(page: Buffer): Buffer {
  const text = page
    .toString("latin1")
    .replace(/\bintegrity(?=\s*=\s*["']?sha\d)/gi, "data-hash")
    .replace(/(<script\b[^<>]{0,500}?\s)async\b/gi, "$1defer");
  return Buffer.from(text, "latin1");
}

/** Answers every request of the page, as a web server and the network would. Nothing goes any further. */
export class Site {
  /** What we could not give the page, and may be to blame for. */
  readonly gaps = new Set<string>();
  /** What we may be to blame for only if the page raises an error. */
  private readonly gapsOnError = new Set<string>();
  /** What we gave it in place of what it asked for. */
  readonly remarks = new Set<string>();
  private readonly files = new Map<string, Buffer[]>();
  private readonly inAnyCase = new Map<string, Buffer[]>();
  private readonly compiled = new Map<string, string | undefined>();

  constructor(
    private readonly entry: string,
    private readonly librariesFolder: string,
    /** The project was written for a bundler. */
    private readonly isUnbuilt = false,
  ) {
    if (isUnbuilt) this.gapsOnError.add("The project was run with no build, which may be the cause of its error.");
  }

  noteError(): void {
    for (const gap of this.gapsOnError) this.gaps.add(gap);
  }

  /** A large file comes in several pieces. */
  add(pieces: SentFile[]): void {
    for (const { path, base64 } of pieces) {
      const file = this.files.get(path) ?? [];
      file.push(Buffer.from(base64, "base64"));
      this.files.set(path, file);
      // Windows and macOS find a file whatever the case of its name.
      this.inAnyCase.set(path.toLowerCase(), file);
    }
  }

  /** `kind` is the DevTools protocol's type of resource, such as `Script`. */
  answer(address: string, kind: string): Answer {
    const url = new URL(address);
    if (kind === "Media") return NOT_FOUND;
    // A game that waits for its sounds starts even if one is missing, and none takes time to decode.
    if (SOUND_FILE.test(url.pathname) && kind !== "Script") return SILENCE;
    if (this.needsBuild(url)) this.gaps.add(`The page loads ${url.pathname.slice(1, 200)}, which needs a build.`);
    const imported = url.origin === ORIGIN && kind === "Script" ? this.findImportedAsset(url) : undefined;
    if (imported) return imported;
    if (url.origin === ORIGIN)
      return this.findOwn(url) ?? this.findModule(url) ?? this.findKept(url) ?? this.missing(url, kind);
    return this.findKept(url) ?? this.standIn(url, kind);
  }

  hasPage(address: string): boolean {
    const url = new URL(address);
    return url.origin === ORIGIN && this.findOwn(url)?.type === TYPES[".html"];
  }

  /** A browser knows Sass's nested rules, so a sheet with no more than those works as it is. */
  private needsBuild(url: URL): boolean {
    const sheet = url.pathname.endsWith(".scss") ? this.findOwn(url) : undefined;
    return sheet ? ONLY_SASS.test(textOf(sheet)) : NEEDS_BUILD.test(url.pathname);
  }

  private findOwn(url: URL): Answer | undefined {
    const asked = new URLSearchParams(`path=${url.pathname.replace(/[+&]/g, encodeURIComponent)}`).get("path") ?? "";
    const name = asked.endsWith("/") ? `${asked}index.html` : asked;
    // A path from the site's root, as in a built `dist`, may count from any folder above the entry page.
    const folders = this.entry.split("/").map((_, depth, names) => names.slice(0, depth).join("/"));
    const paths = folders.map((folder) => posix.join(folder, name.slice(1)));
    // A game's own server takes files from a folder beside that of its pages.
    const served = SERVED_FOLDERS.map((folder) => name.slice(1).replace(PAGES_FOLDER, `$1${folder}/`));
    const isFile = (path: string): boolean => this.inAnyCase.has(path.toLowerCase());
    const path =
      [...paths, ...served].find(isFile) ??
      pathsFromInnerFolders(name).find((inner) => isFile(inner) && this.writesFromRoot(name));
    if (!path) return undefined;
    const bytes = Buffer.concat(this.files.get(path) ?? this.inAnyCase.get(path.toLowerCase()) ?? []);
    const extension = posix.extname(path).toLowerCase();
    if (this.isUnbuilt && !isWebLibrary(path) && !this.compiled.has(path))
      this.compiled.set(path, compileScript(bytes, extension));
    const script = this.compiled.get(path);
    if (script !== undefined) return answerWith(".js", script);
    if (P5_SOURCE.test(path)) return answerWith(extension, Buffer.concat([bytes, P5_WITHOUT_CHECKS]));
    return answerWith(extension, extension.startsWith(".htm") ? adapted(bytes) : bytes);
  }

  /** Whether the game writes this address from the site's root. One that counts from the page is wrong on any computer. */
  private writesFromRoot(address: string): boolean {
    return this.textsOf(/\.(css|html?|m?js)$/i).some((text) =>
      Array.from(`"'\`(`).some((opening) => text.includes(opening + address)),
    );
  }

  private textsOf(kind: RegExp): string[] {
    return [...this.files].flatMap(([path, file]) => (kind.test(path) ? Buffer.concat(file).toString() : []));
  }

  /** A bundler looks a package up by its name, and adds a module's ending. */
  private findModule({ href, pathname }: URL): Answer | undefined {
    const forwards = pathsOfModule(pathname).flatMap((path) => {
      const answer = this.findOwn(new URL(path, href));
      return answer ? forwardTo(path, textOf(answer)) : [];
    });
    const code = findPackage(pathname) ?? forwards[0];
    return code === undefined ? undefined : answerWith(".js", code);
  }

  /** A bundler lets a module import a style sheet, which it adds to the page, or a picture or sound for its address. */
  private findImportedAsset(url: URL): Answer | undefined {
    if (PICTURE_FILE.test(url.pathname) || SOUND_FILE.test(url.pathname))
      return answerWith(".js", `export default ${JSON.stringify(url.pathname)};`);
    const sheet = SHEET_FILE.test(url.pathname) ? (this.findOwn(url) ?? this.findKept(url)) : undefined;
    return sheet && answerWith(".js", moduleOfSheet(textOf(sheet)));
  }

  private findKept(url: URL): Answer | undefined {
    const kept = findKeptFile(this.librariesFolder, url);
    if (!kept) return undefined;
    const asked = url.origin === ORIGIN ? `${url.pathname.slice(1)}, which was not handed in` : url.href;
    const request = url.pathname.startsWith(PACKAGES_PATH)
      ? "The project imports a package"
      : `The page loads ${asked}`;
    this.remarks.add(`${request}. It was given Playmark's copy of ${kept.title}.`);
    return answerWith(kept.extension, kept.bytes);
  }

  private missing(url: URL, kind: string): Answer {
    // A build might have found it. What a build would have made is not missed, since the sources run in its place.
    const notes = this.isUnbuilt && !/bundle|dist\/|build\//.test(url.pathname) ? this.gaps : this.remarks;
    if (kind === "Script") notes.add(`The page loads ${url.pathname.slice(1, 200)}, which was not handed in.`);
    return NOT_FOUND;
  }

  private isOrnament({ host, pathname }: URL): boolean {
    const addresses = this.textsOf(/\.(css|html?)$/i).flatMap((text) => text.match(ORNAMENT) ?? []);
    return addresses.some((address) => address.includes(host + pathname));
  }

  private standIn(url: URL, kind: string): Answer {
    if (kind === "Stylesheet") return answerWith(".css", ICON_FONT.test(url.href) ? ICON_STYLE : "");
    if (kind === "Font" || HARMLESS_SCRIPT.test(url.href)) return NOT_FOUND;
    if (kind === "Script" && ICON_FONT.test(url.href)) return answerWith(".js", ICON_SCRIPT);
    const library = kind === "Script" ? findStandIn(url) : undefined;
    if (library) {
      const notes = library.isPartial ? this.gaps : this.remarks;
      notes.add(`The page loads ${url.href.slice(0, 200)}. It was given a simple stand-in.`);
      return answerWith(".js", library.script);
    }
    // A game plays with a grey ornament as it does with the real one.
    const unlessOrnament = kind === "Script" && isCalledLibrary(url) ? this.gapsOnError : this.gaps;
    const notes = kind === "Image" && this.isOrnament(url) ? this.remarks : unlessOrnament;
    notes.add(`The page loads ${url.href.slice(0, 200)}, and the grader has no network and no copy of it.`);
    return kind === "Image" ? answerWith(".svg", GREY_PICTURE) : NOT_FOUND;
  }
}

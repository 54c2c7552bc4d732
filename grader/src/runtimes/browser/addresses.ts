// The files that an address may mean on a student's computer, where a bundler or an editor's server looks them up.

export const PAGE = /\.html?$/i;
export const NEEDS_COMPILING = /\.(ts|[jt]sx)$/i;
const MODULE_ENDINGS = [".js", ".jsx", ".ts", ".tsx"];

/** The files that a bundler tries for an import whose own file isn't there. */
export function pathsOfModule(path: string): string[] {
  if (path.endsWith(".js")) return [path.replace(/js$/, "ts")];
  return [path, `${path}/index`].flatMap((stem) => MODULE_ENDINGS.map((ending) => stem + ending));
}

/** An address such as `/week-3/mine/game.js` may count from a folder above the one that was handed in. */
export function pathsFromInnerFolders(address: string): string[] {
  const names = address.startsWith("/") ? address.split("/").slice(2) : [];
  return names.map((_, depth) => names.slice(depth).join("/"));
}

// The npm packages that a project may import and still be played with no build.

/** The name that follows `from` or `import`, where that is no path and no address. */
const PACKAGE_IMPORT = /(\b(?:from|import)\s{0,4}["'])([\w@][\w@./-]{0,100})(?=["'])/g;
const KEPT_PACKAGE = /^(react(\/jsx-runtime)?|react-dom(\/client)?|prop-types|bootstrap\/.*\.css)$/;
/** A line that begins an import, or ends one of several lines. */
const IMPORT_LINE = /^(?:import\b|\}\s{0,4}from\b).{0,300}/gm;

/** Where the page finds the kept packages. */
export const PACKAGES_PATH = "/node_modules/";

function packagesIn(code: string): string[] {
  const lines = code.match(IMPORT_LINE)?.join("\n") ?? "";
  return Array.from(lines.matchAll(PACKAGE_IMPORT), ([, , name = ""]) => name);
}

export const importsPackages = (code: string): boolean => packagesIn(code).length > 0 && !code.includes("importmap");

/** The first package that the code imports and Playmark has no copy of. */
export function findMissingPackage(code: string): string | undefined {
  return importsPackages(code) ? packagesIn(code).find((name) => !KEPT_PACKAGE.test(name)) : undefined;
}

export function withPackagePaths(code: string): string {
  return code.replace(PACKAGE_IMPORT, (whole, opening: string, name: string) =>
    KEPT_PACKAGE.test(name) ? opening + PACKAGES_PATH + name : whole,
  );
}

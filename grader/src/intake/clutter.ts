const toolFolders = new Set([
  ...["__MACOSX", ".git", ".hg", ".svn", ".idea", ".vscode", ".vs", ".settings", ".gradle", ".mvn", "node_modules"],
  ...["__pycache__", "site-packages", ".pytest_cache", ".mypy_cache", ".ruff_cache", ".ipynb_checkpoints", ".history"],
  ...[".pythonlibs", ".cache", ".upm"],
]);
const toolFile = /^(\._.*|\.DS_Store|Thumbs\.db|desktop\.ini|get-pip\.py|Icon\r|\.#.*|~\$.*|\.git)$/is;
const compiledFile = /\.(class|pyc|pyo|dll|dylib|so)$/i;

const environmentSign = /(?:^|\/)(?:pyvenv\.cfg$|conda-meta\/|(?:bin|Scripts)\/activate(?:\.bat)?$)/;
// Only these go, since students also keep their own files in an environment's folder, or make one in their project's.
const environmentPart =
  /^(bin|scripts|lib|lib64|libs|library|dlls|include|share|etc|ssl|man|tools|conda-meta|pyvenv\.cfg|\.python)$/i;
const buildSign = /(?:^|\/)(?:pom\.xml$|build\.gradle(?:\.kts)?$|target\/(?:classes|maven-status)\/)/;
const buildPart = /^(target|build)$/;

export function isToolFolder(name: string): boolean {
  return toolFolders.has(name);
}

export const compiledFiles = "compiled files";

/** Tells, for each of `paths`, what clutter it is part of, in words for the student. The student's own work is none. */
export function clutterFinder(paths: string[]): (path: string) => string | undefined {
  const environments = foldersWith(environmentSign, paths);
  const projects = foldersWith(buildSign, paths);
  return (path) => {
    const names = path.split("/");
    let parent = "";
    for (const [depth, name] of names.entries()) {
      const isFolder = depth < names.length - 1;
      if (environments.has(parent) && environmentPart.test(name)) return "a virtual environment";
      if (isFolder && (isToolFolder(name) || (projects.has(parent) && buildPart.test(name)))) return `${name}/`;
      if (!isFolder && toolFile.test(name)) return "system files";
      parent += `${name}/`;
    }
    return compiledFile.test(path) ? compiledFiles : undefined;
  };
}

function foldersWith(sign: RegExp, paths: string[]): Set<string> {
  return new Set(
    paths.flatMap((path) => {
      const at = path.search(sign);
      return at < 0 ? [] : [at === 0 ? "" : path.slice(0, at + 1)];
    }),
  );
}

import { existsSync } from "node:fs";

export interface HostFolder {
  host: string;
  inside: string;
}

const SHARED_LIBRARIES = ["/usr/lib", "/usr/lib64", "/lib", "/lib64", "/etc/ld.so.cache"];

/** The system's shared libraries and those of `paths` (folders or files) that exist, each at its own place inside. */
export function hostFolders(...paths: string[]): HostFolder[] {
  return [...SHARED_LIBRARIES, ...paths].filter(existsSync).map((path) => ({ host: path, inside: path }));
}

/** The same view in the fewest mounts, parents first. */
export function mountOrder(folders: HostFolder[]): HostFolder[] {
  const mounts: HostFolder[] = [];
  for (const folder of folders.toSorted((a, b) => a.inside.length - b.inside.length)) {
    if (!mounts.some((mount) => shows(mount, folder))) mounts.push(folder);
  }
  return mounts;
}

function shows(mount: HostFolder, folder: HostFolder): boolean {
  const below = folder.inside.slice(mount.inside.length);
  return `${folder.inside}/`.startsWith(`${mount.inside}/`) && folder.host === mount.host + below;
}

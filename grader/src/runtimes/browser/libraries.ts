/** Of the tools folder. Each package below has a folder in it. */
export const LIBRARIES_FOLDER = "web-libraries";

/** The npm packages that stand in for what pages load from a CDN, and the files that are kept of each. */
export const LIBRARIES = {
  "p5-0": { name: "p5", version: "0.10.2", files: ["lib/p5.min.js", "lib/addons/p5.sound.min.js"] },
  "p5-1": { name: "p5", version: "1.11.13", files: ["lib/p5.min.js", "lib/addons/p5.sound.min.js"] },
  "p5-2": { name: "p5", version: "2.4.0", files: ["lib/p5.min.js"] },
  jquery: { name: "jquery", version: "3.8.0", files: ["dist/jquery.min.js"] },
  "bootstrap-3": { name: "bootstrap", version: "3.4.1", files: ["dist/css/bootstrap.min.css"] },
  bootstrap: {
    name: "bootstrap",
    version: "5.3.9",
    files: ["dist/css/bootstrap.min.css", "dist/js/bootstrap.bundle.min.js"],
  },
  // The last version that comes as a plain script. It runs what was written for 16 and 17, and most for 19.
  react: { name: "react", version: "18.3.1", files: ["umd/react.production.min.js"] },
  "react-dom": { name: "react-dom", version: "18.3.1", files: ["umd/react-dom.production.min.js"] },
  "phaser-2": { name: "phaser-ce", version: "2.20.2", files: ["build/phaser.min.js"] },
  phaser: { name: "phaser", version: "3.90.0", files: ["dist/phaser.min.js"] },
  tailwind: { name: "@tailwindcss/browser", version: "4.3.5", files: ["dist/index.global.js"] },
};

export type LibraryId = keyof typeof LIBRARIES;

export function folderOfLibrary(id: LibraryId): string {
  return `${LIBRARIES[id].name.replace("@", "").replace("/", "-")}-${LIBRARIES[id].version}`;
}

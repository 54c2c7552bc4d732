import { pythonRuntime } from "../python/python-runtime.ts";

export const pygame = pythonRuntime({
  id: "pygame",
  name: "pygame",
  library: { file: "pygame/__init__.py", advice: "Install one with pygame: apt-get install python3-pygame" },
  // Debian's pygame links to its default font there.
  hostPaths: ["/usr/share/fonts"],
});

import { pythonRuntime } from "../python/python-runtime.ts";

export const tkinter = pythonRuntime({
  id: "tkinter",
  name: "tkinter",
  stages: true,
  library: { file: "turtle.py", advice: "Install one with tkinter: apt-get install python3 python3-tk" },
  versions: ["3.14", "3.10"],
});

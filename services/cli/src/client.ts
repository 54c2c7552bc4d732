import { addSubmitCommand } from "./commands/submit.ts";
import { runCommands } from "./run-commands.ts";

// The one file that the service hands to students and pipelines. It needs Node.js and nothing else.
await runCommands([addSubmitCommand], process.argv);

import type { Command } from "commander";
import { dataFlag } from "./serve.ts";

export function addResetLinkCommand(program: Command): void {
  program
    .command("reset-link")
    .description("print a link that sets an account's password, such as an administrator's who has lost it")
    .argument("<login>", "the account's e-mail address or username")
    .addOption(dataFlag())
    .action(async (login, { data }) => (await import("../serve/print-reset-link.ts")).printResetLink(login, data));
}

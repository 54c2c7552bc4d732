import { openSandbox } from "@playmark/grader/sandbox";

const PROFILE_FILE = "/etc/apparmor.d/playmark-bwrap";
const PROFILE = "abi <abi/4.0>, profile playmark-bwrap /usr/bin/bwrap flags=(unconfined) { userns, }";

/** From 24.04 on, Ubuntu lets only a program with a profile make a user namespace. This gives bubblewrap one. */
export const ALLOW_BUBBLEWRAP = `echo '${PROFILE}' >${PROFILE_FILE} && apparmor_parser --replace ${PROFILE_FILE}`;

export function apparmorStopsBubblewrap(): Promise<boolean> {
  return openSandbox({ kind: "bubblewrap" }).then(
    () => false,
    (error) => error.code === "apparmor",
  );
}

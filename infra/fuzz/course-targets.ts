import { fillGradebook, readClassList } from "@playmark/grader/intake";
import { readLaunch } from "../../services/api/src/lti/launch-claims.ts";
import { nextPageOf } from "../../services/api/src/lti/platform-calls.ts";
import type { Member } from "../../services/api/src/records/members.ts";
import { readTeamsFile } from "../../services/api/src/teams/teams-file.ts";
import type { Target } from "./fuzz.ts";

export function lmsTables(): Target {
  const tables = [
    'Identifier,Full name,Status,Group,Grade,Maximum grade,Feedback comments\nParticipant 1,"Up, Made",Draft - 2 hours late,A_1,,20.00,Good\n',
    "name,canvas_user_id,login_id,group_name\nMade Up,9001,madeup,Red\n",
    "Student,ID,Section,Game (1)\nPoints Possible,,,20\nMade Up,9001,A,N/A\n",
  ];
  return {
    samples: tables.map((text) => Buffer.from(text)),
    async read(bytes) {
      const file = { name: "table.csv", bytes };
      if (bytes.includes("Student")) return fillGradebook(file, [{ id: "9001", name: "red", points: 1 }]).csv !== "";
      const list = readClassList(file);
      const grades = list.ownersOf({ id: "9001", name: "A 1" }).map((owner) => ({ ...owner, points: 1 }));
      return list.lms === "canvas" || fillGradebook(file, grades).csv !== "";
    },
  };
}

/** A `Link` header on the first line, and a launch's claims on the second. */
export function ltiLaunches(): Target {
  const claim = "https://purl.imsglobal.org/spec/lti/claim";
  const claims = {
    sub: "8",
    name: "Made Up",
    email: "made.up@example.edu",
    [`${claim}/version`]: "1.3.0",
    [`${claim}/message_type`]: "LtiResourceLinkRequest",
    [`${claim}/deployment_id`]: "2",
    [`${claim}/roles`]: ["Learner"],
    [`${claim}/context`]: { id: "2", title: "Games" },
    [`${claim}/resource_link`]: { id: "3" },
  };
  const url = "https://lms.example/members";
  const urls = { issuer: url, authorization_url: url, token_url: url, jwks_url: url, audience: null };
  const platform = { id: "1", name: "LMS", client_id: "1", deployment_ids: '["2"]', ...urls };
  return {
    samples: [Buffer.from(`<${url}?a=1&amp;from=2>; rel=“next”, <?from=9>; rel="last"\n${JSON.stringify(claims)}`)],
    async read(input) {
      const [link = "", json = ""] = input.toString().split("\n");
      nextPageOf(link, url);
      const given = await new Response(json).json().catch(() => undefined);
      return readLaunch(platform, "nonce", given).activity !== undefined;
    },
  };
}

export function teamTables(): Target {
  const students = ["a", "b"].map((login, at) => ({ userId: login, login, studentId: `00${at}` }) as Member);
  return {
    samples: ["Login,Team\na,Red\nb,red\n", 'Lab 1\r\nStudent id;group_name\r\n1;"Blue; 2"\r\n'].map((text) =>
      Buffer.from(text),
    ),
    read: async (bytes) => readTeamsFile({ name: "teams.csv", bytes }, students).length > 0,
  };
}

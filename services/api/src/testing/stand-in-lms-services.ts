// The roster and the gradebook of the stand-in LMS.

const PAGE_SIZE = 2;

/** A route's options: it takes only a token with that scope, and only the media type that the standard names. */
function needs(lms, scope, header, mediaType) {
  return {
    async onRequest({ headers }, reply) {
      if (!lms.accessTokens.get(headers.authorization)?.endsWith(scope)) return reply.status(401).send();
      if (headers[header] !== `application/vnd.ims.${mediaType}+json`) return reply.status(400).send();
    },
  };
}

/** One page of a list. Moodle's `Link` has curly quotes and `&amp;`. */
function pageOf(lms, { query, url }, reply, all) {
  const from = Number(query.from ?? 0);
  if (from + PAGE_SIZE < all.length) {
    const next = `${lms.url}${url.replace(/\?.*/, "")}?type=2&from=${from + PAGE_SIZE}`;
    const moodles = `<${next.replace("&", "&amp;")}>; rel=${Buffer.from("“next”").toString("latin1")}`;
    reply.header(
      "link",
      lms.product === "moodle" ? moodles : `<${lms.url}${url}>; rel="current",<${next}>; rel="next"`,
    );
  }
  return all.slice(from, from + PAGE_SIZE);
}

/** A course with `failsFrom` fails on the pages from there on. */
export function addRoster(app, lms) {
  const options = needs(lms, "contextmembership.readonly", "accept", "lti-nrps.v2.membershipcontainer");
  app.get("/courses/:id/members", options, async (request, reply) => {
    const { people, failsFrom = Infinity } = lms.courses.get(request.params.id);
    if (Number(request.query.from ?? 0) >= failsFrom) return reply.status(503).send();
    const isMoodle = lms.product === "moodle";
    const members = people
      .filter(({ suspended }) => !(suspended && isMoodle))
      .map(({ id, name, email, studentId, roles, suspended }) => ({
        user_id: id,
        status: suspended ? "Inactive" : "Active",
        roles: isMoodle
          ? roles
          : roles.map(
              (role) => `http://purl.imsglobal.org/vocab/lis/v2/membership${role.includes("#") ? "/" : "#"}${role}`,
            ),
        name,
        email,
        lis_person_sourcedid: studentId,
      }));
    return { members: pageOf(lms, request, reply, members) };
  });
}

/** The status and the reason with which a score is refused, if it is. */
function refusalOf(lms, course, activity, score, cell) {
  const isStudent = course.people.some(({ id, roles }) => id === score.userId && roles.includes("Learner"));
  const time = Date.parse(score.timestamp);
  if (!score.activityProgress || !score.scoreMaximum || Number.isNaN(time)) return [400];
  if (lms.product === "moodle") {
    if (!isStudent) return [400];
    // In whole seconds, against the time at which the last one arrived.
    if (Math.floor(time / 1000) <= Math.floor(cell.time / 1000)) return [409];
    return cell.locked ? [500] : undefined;
  }
  if (!isStudent) return [422, "User not found in course or is not a student"];
  if (lms.product !== "canvas") return undefined;
  if (activity.unpublished) return [422, "This assignment is still unpublished"];
  if (time < cell.time) return [400, `Provided timestamp of ${score.timestamp} before last updated timestamp`];
  const isAttempt = score["https://canvas.instructure.com/lti/submission"]?.new_submission !== false;
  return isAttempt && cell.history.length > 0
    ? [422, "The maximum number of allowed attempts has been reached"]
    : undefined;
}

/**
 * An activity's `cells` are by person: `{ points, comment, history }`, and `locked` or `override` if a teacher says so.
 * An activity may be `deleted`, or `unlisted`: there, but missing from the list of columns.
 */
export function addGradeServices(app, lms) {
  const listOptions = needs(lms, "lineitem.readonly", "accept", "lis.v2.lineitemcontainer");
  app.get("/courses/:id/lineitems", listOptions, async (request, reply) => {
    const { id: courseId, activities } = lms.courses.get(request.params.id);
    const items = activities
      .filter(({ deleted, unlisted }) => !deleted && !unlisted)
      .map(({ id, title, max, resourceId }) => ({
        id: `${lms.url}/courses/${courseId}/lineitems/${id}?type=2`,
        label: title,
        scoreMaximum: max,
        resourceId,
        resourceLinkId: id,
      }));
    return pageOf(lms, request, reply, items);
  });

  function find({ params, query }) {
    const course = lms.courses.get(params.id);
    return {
      course,
      activity: query.type && course.activities.find(({ id, deleted }) => id === params.item && !deleted),
    };
  }

  const itemOptions = needs(lms, "lineitem.readonly", "accept", "lis.v2.lineitem");
  app.get("/courses/:id/lineitems/:item", itemOptions, async (request, reply) => {
    const { activity } = find(request);
    return activity ? { label: activity.title, scoreMaximum: activity.max } : reply.status(404).send();
  });

  app.post(
    "/courses/:id/lineitems/:item/scores",
    needs(lms, "score", "content-type", "lis.v1.score"),
    async (request, reply) => {
      const step = lms.script.shift();
      if (Array.isArray(step))
        return reply
          .status(step[0])
          .headers(step[1] ?? {})
          .send();
      await step?.();
      const { course, activity } = find(request);
      if (!activity) return reply.status(404).send();
      const score = request.body;
      const cell = activity.cells.get(score.userId) ?? { time: 0, history: [] };
      const [status, message] = refusalOf(lms, course, activity, score, cell) ?? [];
      if (status) return reply.status(status).send(message ? { errors: { message } } : []);
      const scaled = (score.scoreGiven / score.scoreMaximum) * activity.max;
      const capped = lms.product === "canvas" ? scaled : Math.min(scaled, activity.max);
      // Any other progress erases the grade.
      const points = score.gradingProgress === "FullyGraded" ? capped : null;
      const history = [...cell.history, points];
      activity.cells.set(score.userId, { ...cell, points, history, comment: score.comment, time: lms.now() });
      return reply.send();
    },
  );

  const resultOptions = needs(lms, "result.readonly", "accept", "lis.v2.resultcontainer");
  app.get("/courses/:id/lineitems/:item/results", resultOptions, async (request) => {
    const { activity } = find(request);
    const { user_id: userId } = request.query;
    const cell = activity.cells.get(userId);
    return cell ? [{ userId, resultScore: cell.override ?? cell.points, resultMaximum: activity.max }] : [];
  });
}

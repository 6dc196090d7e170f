// Keep one SCORM 1.2 session while the course's pages come and go in the frame, and report score and completion.
{
  const frame = document.querySelector("iframe");
  const { pages, goals, scored } = JSON.parse(frame.dataset.plan);
  const [TRIED, RIGHT] = ["0", "1"];
  const LONGEST_RECORD = 4095;
  const LONGEST_LOCATION = 255;
  const started = performance.now();

  /** The platform's API is on a window above this one, or above the one that opened it. */
  function findApi(start) {
    for (let place = start; place; place = place === place.parent ? null : place.parent) {
      try {
        if (place.API) return place.API;
      } catch {
        // A window of another origin cannot be read, though one above it may.
      }
    }
    return null;
  }

  const api = findApi(window) ?? findApi(opener) ?? findApi(top.opener);
  let open = String(api?.LMSInitialize("")) === "true";
  const get = (name) => (open ? String(api.LMSGetValue(`cmi.${name}`)) : "");
  const set = (name, value) => open && api.LMSSetValue(`cmi.${name}`, String(value));
  const commit = () => open && api.LMSCommit("");

  const entries = get("suspend_data").match(/.{5}/g) ?? [];
  const states = new Map(entries.map((entry) => [entry.slice(0, -1), entry.at(-1)]));
  const codes = Object.values(goals);

  function report() {
    const reached = codes.filter((code) => states.has(code));
    const right = reached.filter((code) => states.get(code) === RIGHT);
    // Goals that have left the course are kept too, while there is room, in case they come back.
    const kept = [...new Set([...reached, ...states.keys()])];
    set("suspend_data", kept.map((code) => code + states.get(code)).join("").slice(0, LONGEST_RECORD));
    if (scored && reached.length) {
      set("core.score.min", 0);
      set("core.score.max", 100);
      set("core.score.raw", Math.round((10000 * right.length) / codes.length) / 100);
    }
    set("core.lesson_status", reached.length === codes.length ? "completed" : "incomplete");
    commit();
  }

  /** A question that was once answered rightly stays right. */
  function reach(goal, right) {
    if (!Object.hasOwn(goals, goal)) return;
    if (states.get(goals[goal]) !== RIGHT) states.set(goals[goal], right ? RIGHT : TRIED);
    report();
  }

  function finish() {
    const seconds = Math.floor((performance.now() - started) / 1000);
    const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
    set("core.session_time", parts.map((part) => String(part).padStart(2, "0")).join(":"));
    commit();
    if (open) api.LMSFinish("");
    open = false;
  }

  frame.addEventListener("slopebook:answer", ({ detail: { page, id, right } }) => reach(`${page}#${id}`, right));
  frame.addEventListener("slopebook:open", ({ detail: page }) => {
    if (page?.length <= LONGEST_LOCATION) set("core.lesson_location", page);
    reach(page, true);
  });
  // Some platforms cannot save by the time of pagehide, and phones send no beforeunload.
  for (const leaving of ["beforeunload", "pagehide"]) addEventListener(leaving, finish);

  // Said at once, so that a session that is cut off can still be resumed.
  set("core.exit", "suspend");
  report();
  document.querySelector("[role=status]").hidden = open;
  const last = get("core.lesson_location");
  frame.src = `course/${pages.includes(last) ? last : pages[0]}`;
}

// Take a lab's work elsewhere: as a link that restores it, or as a CSV file.
{
  const lab = ((globalThis.Slopebook ??= {}).lab ??= {});
  // Web servers refuse long addresses, but never see the fragment, so a long state travels there.
  const LONGEST_QUERY = 1800;
  const TICKS = ["squares", "your-squares", "compare"];

  function link({ root, parts, view, store: { state } }) {
    const fields = new URLSearchParams({ view });
    const list = (values) => values.map(lab.decimal).join("_");
    if (state.preset) fields.set("data", state.preset.title);
    else for (const axis of "xy") fields.set(`${axis}name`, state.names[axis].label);
    if (state.edited || !state.preset) for (const axis of "xy") fields.set(axis, list(state[axis]));
    if (state.at) fields.set("at", list([state.at]));
    if (state.line) fields.set("line", list([state.line.intercept, state.line.slope]));
    fields.set("show", TICKS.filter((name) => parts[name].checked).join("_"));
    // Last, so that a link that was cut short restores nothing, rather than part of the data.
    fields.set("lab", root.id);
    const short = String(fields).length <= LONGEST_QUERY;
    return Object.assign(
      new URL(location.href),
      short ? { search: fields, hash: root.id } : { search: "", hash: fields },
    ).href;
  }

  /** Anyone can write a link, so it is read as warily as typing. */
  function stateIn(fields, config) {
    const preset = config.sets.find(({ title }) => title === fields.get("data")) ?? null;
    // Between commas, 1.234 is a decimal even beside 950.
    const list = (name) => fields.get(name)?.replaceAll("_", ", ") ?? "";
    const values = (name) =>
      fields
        .get(name)
        ?.split("_", 3)
        .map((text) => lab.readValue(text, config.limits)) ?? [];
    const [[at], [intercept, slope]] = [values("at"), values("line")];
    const read = lab.readLists({ x: list("x"), y: list("y") }, config.limits);
    const edited = fields.has("x");
    if (read.problem || !(preset || edited)) throw new lab.Problem("damaged");
    const { x, y } = edited ? read : lab.fromPreset(config, preset);
    const names = preset?.names ?? lab.plainNames([fields.get("xname") || "x", fields.get("yname") || "y"]);
    return { ...lab.fresh(x, y, names, preset, at), edited, line: slope ? { intercept, slope } : null };
  }

  function restore(app) {
    const [long, short] = [location.hash, location.search].map((text) => new URLSearchParams(text.slice(1)));
    const fields = long.has("lab") ? long : short;
    if (fields.get("lab") !== app.root.id) return;
    try {
      const state = stateIn(fields, app.config);
      if (Object.hasOwn(lab.views, fields.get("view"))) app.view = fields.get("view");
      if (fields.has("show")) {
        for (const name of TICKS) app.parts[name].checked = fields.get("show").split("_").includes(name);
      }
      app.store.edit(state);
    } catch (error) {
      if (!(error instanceof lab.Problem)) throw error;
      app.complaint = "The link is damaged or out of date, so these are not its data.";
      app.render();
    }
    // Hand the fragment back to the page's own anchors.
    if (fields === long) location.replace(`#${app.root.id}`);
  }

  function csv({ names, x, y }) {
    // A spreadsheet would run a heading that starts like a formula.
    const cell = (text) => `"${text.replace(/^(?=\s*[=+\-@])/, "'").replaceAll('"', '""')}"`;
    const rows = x.map((value, i) => [value, y[i]].map(lab.decimal));
    // Excel needs the byte-order mark to read UTF-8.
    return `\ufeff${[[names.x.heading, names.y.heading].map(cell), ...rows].join("\r\n")}\r\n`;
  }

  function share(app) {
    const { parts, store } = app;

    parts.share.addEventListener("click", async () => {
      if (store.state.problem) return;
      parts.link.value = link(app);
      const copied = await navigator.clipboard?.writeText(parts.link.value).then(
        () => true,
        () => false,
      );
      parts["link-note"].textContent = copied
        ? "Copied. This link opens the lab as it is now."
        : "Copy this link to open the lab as it is now.";
      parts["link-box"].hidden = false;
      parts.link.focus();
      parts.link.select();
    });

    parts.download.addEventListener("click", () => {
      if (!store.state.fit) return;
      const href = URL.createObjectURL(new Blob([csv(store.state)], { type: "text/csv" }));
      Slopebook.dom.element("a", { href, download: "lab-data.csv" }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    });

    addEventListener("hashchange", () => new URLSearchParams(location.hash.slice(1)).has("lab") && restore(app));

    function render({ problem, fit }) {
      parts["link-box"].hidden = true;
      lab.enable(parts.share, !problem);
      lab.enable(parts.download, Boolean(fit));
    }

    return { render };
  }

  Object.assign(lab, { share, restore });
}

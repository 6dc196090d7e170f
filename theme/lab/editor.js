// The boxes in which the x and y lists are typed or pasted.
{
  const lab = ((globalThis.Slopebook ??= {}).lab ??= {});
  // Laying out longer lists than this on every move would slow a drag, so they catch up at its end.
  const LIVE_POINTS = 200;

  function editor(app) {
    const { parts, store, config } = app;
    const boxes = { x: parts["x-list"], y: parts["y-list"] };
    const typedLists = () => ({ x: boxes.x.value, y: boxes.y.value });

    function takeLists(lists, gesture) {
      const read = lab.readLists(lists, config.limits);
      const { at, frame } = store.state;
      const fit = lab.fit(read.x, read.y);
      // A marker left far behind by new data would squash them into a corner of the plot.
      const { low, high } = lab.frame(fit, null, fit ? null : frame).x;
      const near = at && at.compare(low) >= 0 && at.compare(high) <= 0;
      store.edit(
        { ...read, lists, edited: true, selected: null, line: null, at: near ? at : null, frame: fit ? null : frame },
        gesture,
      );
    }

    /** False if the text is not a table. */
    function takeColumns(text) {
      try {
        const table = lab.readColumns(text, config.limits);
        if (!table) return false;
        const { x, y, problem } = lab.readLists(table.lists, config.limits);
        store.edit({
          ...lab.fresh(x, y, lab.plainNames(table.headings), null),
          problem,
          lists: table.lists,
          dropped: table.dropped,
        });
      } catch (error) {
        if (!(error instanceof lab.Problem)) throw error;
        app.complaint = `Nothing was pasted. ${error.message}`;
        app.render();
      }
      return true;
    }

    for (const box of Object.values(boxes)) {
      box.addEventListener("input", () => takeLists(typedLists(), box));
      box.addEventListener("blur", () => (store.gesture = null));
      box.addEventListener(
        "paste",
        (event) => takeColumns(event.clipboardData.getData("text/plain")) && event.preventDefault(),
      );
    }

    parts.doubt.addEventListener("click", ({ target: { value: meaning } }) => {
      if (!meaning) return;
      const { axis, doubt } = store.state.problem;
      const text = boxes[axis].value;
      const paired = meaning === "separate" && lab.linesOf(text).every((line) => line.split(",").length === 2);
      if (!(paired && takeColumns(text.replaceAll(",", "\t")))) {
        takeLists({ ...typedLists(), [axis]: lab.settle(text, doubt, meaning) });
      }
      boxes[axis].focus();
    });

    parts.clear.addEventListener("click", () => store.edit(lab.fresh([], [], lab.plainNames(["x", "y"]), null)));

    function render(state) {
      const { problem, names } = state;
      parts.doubt.hidden = !problem?.doubt;
      parts.marks.textContent = problem?.doubt;
      parts.separate.hidden = problem?.doubt === "dots";
      for (const [axis, box] of Object.entries(boxes)) {
        parts[`${axis}-label`].textContent =
          names[axis].heading === axis ? `${axis} values` : `${axis}: ${names[axis].heading}`;
        box.ariaInvalid = problem?.axis === axis ? "true" : null;
        if (store.dragging && state.x.length > LIVE_POINTS) continue;
        const text = state.lists?.[axis] ?? state[axis].map(lab.decimal).join(", ");
        // Setting the same text again would move the caret.
        if (box.value !== text) box.value = text;
      }
    }

    return { render };
  }

  Object.assign(lab, { editor });
}

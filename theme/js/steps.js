// Open a worked solution one step at a time, with its answer last.
{
  const { element, button, focus, all, ready } = Slopebook.dom;

  function stepThrough(solution) {
    const steps = all(".step", solution);
    if (steps.length < 2) return;
    const key = solution.querySelector(":scope > .key");
    if (key) solution.append(key);
    const parts = all(":scope > :not(summary), .step", solution);
    const count = element("span", { class: "self-mark" });
    const next = button("Next step", () => advance(shown + 1));
    const rest = button("Show all", () => advance(steps.length));
    const controls = element("div", { class: "controls" }, next, rest, count);
    let shown;

    function show(upTo) {
      shown = upTo;
      const finished = shown === steps.length;
      const later = (part) => steps[shown - 1].compareDocumentPosition(part) & Node.DOCUMENT_POSITION_FOLLOWING;
      for (const part of parts) part.classList.toggle("unrevealed", !finished && later(part) > 0);
      count.textContent = `Step ${shown} of ${steps.length}`;
      controls.hidden = finished;
    }
    function advance(upTo) {
      const first = steps[shown];
      show(upTo);
      focus(first);
    }
    solution.append(controls);
    show(1);
  }

  ready(() => all(".solution").forEach(stepThrough));
}

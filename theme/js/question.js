// Give each question its controls, check the answer in place, and announce it as a "slopebook:answer" event.
{
  const { element, button, all, ready } = Slopebook.dom;

  // For each outcome: whether it is right (null: not yet an answer), a verdict, and advice.
  const OUTCOMES = {
    right: [true, "Correct.", ""],
    wrong: [false, "Not quite.", "Try again, or open the solution."],
    slip: [false, "Not quite.", ""],
    near: [false, "Very close.", "Keep more digits in your working, and round only at the end."],
    partly: [false, "Not complete.", "What you chose is right, but there is more."],
    coarse: [null, "Nearly there.", "Give more decimal places."],
    share: [null, "Nearly there.", "Give it as a percentage."],
    unit: [null, "Check the unit.", "Give just the number, in the unit that the question asks for."],
    unreadable: [null, "Type one number,", "such as 0.25, −1.5 or 3/4."],
    unchosen: [null, "Choose an answer first.", ""],
  };

  const copy = (feedback) => [...feedback.cloneNode(true).childNodes];

  function announce(question, right) {
    const { page } = question.closest("[data-page]")?.dataset ?? {};
    const detail = { page, id: question.id, kind: question.dataset.kind, right };
    question.dispatchEvent(new CustomEvent("slopebook:answer", { bubbles: true, detail }));
  }

  /** `judge` gives the outcome, and a list of nodes for each note of feedback. */
  function addChecking(question, fields, judge) {
    const verdict = element("div", { class: "verdict", role: "status" });
    function check() {
      const [outcome, notes] = judge();
      const [right, headline, advice] = OUTCOMES[outcome];
      const explained = outcome === "wrong" && notes.length;
      verdict.dataset.mark = right === null ? "" : right ? "right" : "wrong";
      verdict.replaceChildren(element("strong", {}, headline), explained ? "" : ` ${advice}`);
      verdict.append(...notes.map((note) => element("div", {}, ...note)));
      if (right !== null) announce(question, right);
    }
    function clear() {
      verdict.replaceChildren();
      for (const choice of all(".choices > li", question)) delete choice.dataset.mark;
    }
    const controls = element("div", { class: "controls" }, ...fields, button("Check", check, "primary"));
    question.querySelector(":scope > .solution").before(controls, verdict);
    const inputs = all(":scope > :is(.controls, .choices) input", question);
    for (const input of inputs) {
      input.addEventListener("input", clear);
      input.addEventListener("keydown", (event) => event.key === "Enter" && check());
    }
    document.addEventListener("slopebook:reset", () => {
      clear();
      for (const input of inputs) Object.assign(input, { checked: false, value: "" });
    });
  }

  function typed(question, name) {
    const { unit } = question.dataset;
    const label = `Your answer to ${name}${unit && `, in ${unit}`}`;
    // No inputmode: a phone's decimal keypad has no minus sign or slash.
    const box = element("input", { type: "text", "aria-label": label, autocomplete: "off", spellcheck: false });
    const [before, after] = Slopebook.numbers.withUnit("\n", unit).split("\n");
    const slips = all(":scope > .feedback", question).map((feedback) => ({ ...feedback.dataset, feedback }));
    addChecking(question, [before, box, after], () => {
      const { outcome, slip } = Slopebook.marking.mark(box.value, question.dataset, slips);
      return [outcome, slip ? [copy(slip.feedback)] : []];
    });
  }

  function chosen(question, name, list) {
    const several = question.dataset.kind === "several";
    const choices = [...list.children].map((item, index) => {
      const letter = String.fromCharCode(65 + index);
      const input = element("input", { type: several ? "checkbox" : "radio", name: question.id });
      const feedback = question.querySelector(`:scope > [data-choice="${index}"]`);
      input.setAttribute("aria-label", `${letter}: ${item.textContent}`);
      item.prepend(input);
      return { item, input, letter, feedback, right: "right" in item.dataset };
    });
    list.setAttribute("aria-label", `Choices for ${name}`);
    addChecking(question, [], () => {
      const picked = choices.filter(({ input }) => input.checked);
      for (const { item, right } of picked) item.dataset.mark = right ? "right" : "wrong";
      const notes = picked
        .filter(({ feedback, right }) => feedback || (several && !right))
        .map(({ letter, feedback }) => [several ? `${letter}: ` : "", ...(feedback ? copy(feedback) : ["Not so."])]);
      if (!picked.length) return ["unchosen", []];
      if (picked.some(({ right }) => !right)) return ["wrong", notes];
      return [choices.some(({ input, right }) => right && !input.checked) ? "partly" : "right", notes];
    });
  }

  function selfMarked(question, solution) {
    const prompt = element("span", { class: "self-mark", role: "status" }, "Did your answer say this?");
    const marker = (label, right, reply) =>
      button(label, () => {
        prompt.textContent = reply;
        announce(question, right);
      });
    const buttons = [marker("Yes", true, "Marked as done."), marker("Not yet", false, "Marked to try again.")];
    solution.append(element("div", { class: "controls" }, ...buttons, prompt));
  }

  ready(() => {
    for (const question of all(".question")) {
      const [solution, list] = [".solution", ".choices"].map((part) => question.querySelector(`:scope > ${part}`));
      const name = question.querySelector(".label")?.textContent ?? "this question";
      if (!solution) continue;
      if (list) chosen(question, name, list);
      else if (question.dataset.value) typed(question, name);
      else selfMarked(question, solution);
    }
  });
}

// Remember which questions were answered, and show it on each question and in the contents.
{
  const { element, button, all, target, ready } = Slopebook.dom;
  const { course, root } = document.documentElement.dataset;
  // Courses share a host's storage, so each is known by its title and its place. The one-file book has no root.
  const home = new URL(root === undefined ? "" : root || ".", location.href).pathname;
  const NAME = `progress:${home}:${course}`;

  /** { page: { question id: { version, right } } }, where `right` is null until the question is answered. */
  function load() {
    try {
      return { ...JSON.parse(Slopebook.memory.get(NAME)) };
    } catch {
      return {};
    }
  }

  function save(record) {
    Slopebook.memory.set(NAME, JSON.stringify(record));
    show(record);
  }

  const markable = (page) => all(".question:has(> .solution)", page);

  /** What still holds of a page's record: a question whose words or key have changed starts afresh. */
  function current(page, known) {
    const entry = ({ id, dataset: { version } }) => [
      id,
      { version, right: known?.[id]?.version === version ? known[id].right : null },
    ];
    return Object.fromEntries(markable(page).map(entry));
  }

  function pageOf(link) {
    const address = link.getAttribute("href");
    return address.startsWith("#") ? target(address)?.dataset.page : address.slice(root?.length);
  }

  function showTally(link, answers) {
    const inMenu = link.closest(".menu");
    const tally =
      link.parentNode.querySelector(".tally") ??
      (inMenu ? link : link.parentNode).appendChild(element("span", { class: "tally" }));
    const right = answers.filter((answer) => answer?.right).length;
    const begun = answers.some((answer) => typeof answer?.right === "boolean");
    tally.dataset.untouched ??= tally.textContent;
    tally.textContent = begun ? `${right} of ${answers.length}${inMenu ? "" : " done"}` : tally.dataset.untouched;
    tally.classList.toggle("begun", begun);
    tally.style.setProperty("--share", begun ? right / answers.length : 0);
  }

  function show(record) {
    for (const page of all(".leaf")) {
      for (const question of markable(page)) {
        question.querySelector(".done")?.remove();
        if (!record[page.dataset.page]?.[question.id]?.right) continue;
        question.querySelector(".question-title")?.append(element("span", { class: "done" }, "✓ Done"));
      }
    }
    for (const link of all(":is(.contents, .menu) li > a")) showTally(link, Object.values(record[pageOf(link)] ?? {}));
    for (const reset of all(".reset")) reset.disabled = !Object.keys(record).length;
  }

  function reset() {
    if (!confirm("Forget all your answers in this course?")) return;
    save({});
    document.dispatchEvent(new CustomEvent("slopebook:reset"));
  }

  function refresh() {
    const record = load();
    const known = all(".leaf").filter((page) => record[page.dataset.page]);
    for (const page of known) record[page.dataset.page] = current(page, record[page.dataset.page]);
    (known.length ? save : show)(record);
  }

  ready(() => {
    const setting = element("p", { class: "menu-setting" }, button("Reset my progress", reset, "reset"));
    document.querySelector(".menu")?.append(setting);
    refresh();
    // The Back button can bring a page back as it was left, and another tab may answer too.
    addEventListener("pageshow", (event) => event.persisted && refresh());
    addEventListener("storage", () => show(load()));
  });

  document.addEventListener("slopebook:answer", ({ target: question, detail: { page, id, right } }) => {
    const [record, leaf] = [load(), question.closest(".leaf")];
    if (!leaf) return;
    record[page] = current(leaf, record[page]);
    record[page][id].right = right;
    save(record);
  });
}

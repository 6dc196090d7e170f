// Search the course. The index and MiniSearch are scripts, so that they load from a disk, and only on first use.
{
  const { element, button, all, ready } = Slopebook.dom;
  const MOST_RESULTS = 20;
  const EXCERPT = { before: 50, length: 170 };
  const root = document.documentElement.dataset.root ?? "";
  let engine;

  // Folding lets "r2" find R², and "cafe" find café.
  const fold = (word) => word.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const WORD = /[\p{L}\p{N}\p{M}]+(?:[.,]\d+)*/gu;
  // What is left of "extrapolate" or "plotted" is the start of the word's other forms.
  const ENDING = /(?<=\p{L}{4})(at(e[ds]?|ing|ions?|ive)|ions?|ings?|ive|ors?|ers?|ity|ies|e[ds]?|ly|s|y)$/u;
  const stem = (word) => word.replace(/(?<=\p{L}{2}([bgmnprt]))\1(ed|ing)$/u, "").replace(ENDING, "");

  /** Every word, as typed or in another form. One that is as typed matches twice, and so comes first. */
  function query(text) {
    const forms = (word) => ({ combineWith: "OR", queries: [word, { queries: [stem(word)], fuzzy: false }] });
    return { combineWith: "AND", queries: (text.match(WORD) ?? []).map(fold).map(forms) };
  }

  function load(path) {
    return new Promise((resolve, reject) => {
      const script = element("script", { src: root + path });
      document.head.append(Object.assign(script, { onload: resolve, onerror: reject }));
    });
  }

  async function build() {
    // A page is not rebuilt when another's text changes, so it cannot know the index's version.
    const fresh = location.protocol === "file:" ? "" : `?t=${Date.now()}`;
    await Promise.all([
      globalThis.MiniSearch || load("assets/vendor/minisearch.js"),
      Slopebook.searchIndex || load(`assets/search-index.js${fresh}`),
    ]);
    const index = new globalThis.MiniSearch({
      fields: ["title", "text"],
      tokenize: (text) => text.match(WORD) ?? [],
      processTerm: fold,
      searchOptions: {
        boost: { title: 4 },
        prefix: (term) => term.length > 1,
        fuzzy: (term) => /^\p{L}{5,}$/u.test(term) && 0.2,
      },
    });
    await index.addAllAsync(
      Slopebook.searchIndex.map((record, id) => ({ ...record, id })),
      { chunkSize: 500 },
    );
    return index;
  }

  function highlighted(text, terms) {
    return text.split(new RegExp(`(${WORD.source})`, "u")).map((piece) => {
      return terms.includes(fold(piece)) ? element("mark", {}, piece) : piece;
    });
  }

  function excerpt(text, terms) {
    const hit = [...text.matchAll(WORD)].find(([word]) => terms.includes(fold(word)))?.index ?? 0;
    const start = hit > EXCERPT.before ? text.lastIndexOf(" ", hit - EXCERPT.before) + 1 : 0;
    const end = text.indexOf(" ", start + EXCERPT.length);
    return `${start ? "… " : ""}${end < 0 ? text.slice(start) : `${text.slice(start, end)} …`}`;
  }

  function result({ id, terms }) {
    const { url, anchor, page, title } = Slopebook.searchIndex[id];
    // As plain text, a formula has its hats and bars after their letters.
    const text = Slopebook.searchIndex[id].text.replaceAll("ˆ", "\u0302").replaceAll("¯", "\u0304").normalize();
    const link = element(
      "a",
      { href: root + url + (anchor && `#${encodeURIComponent(anchor)}`) },
      element("strong", {}, ...highlighted(title, terms)),
      element("small", {}, page === title ? "" : ` ${page}`),
      element("p", {}, ...highlighted(excerpt(text, terms), terms)),
    );
    return element("li", {}, link);
  }

  function create() {
    const label = "Search the course";
    const box = element("input", { type: "search", placeholder: label, "aria-label": label, enterkeyhint: "go" });
    const [status, list] = [element("p", { role: "status" }), element("ol")];
    const close = button("Close", () => dialog.close());
    const dialog = element("dialog", { class: "search", "aria-label": "Search" }, element("div", {}, box, close));
    dialog.append(status, list);

    async function search() {
      try {
        const found = (await (engine ??= build())).search(query(box.value));
        const count = `${found.length || "No"} result${found.length === 1 ? "" : "s"}`;
        list.replaceChildren(...found.slice(0, MOST_RESULTS).map(result));
        status.textContent = box.value.trim() && count + (found.length > MOST_RESULTS ? "; these are the best" : "");
      } catch {
        engine = null;
        status.textContent = "The search index could not be loaded.";
      }
    }
    box.addEventListener("input", search);
    dialog.addEventListener("click", ({ target }) => (target === dialog || target.closest("a")) && dialog.close());
    dialog.addEventListener("keydown", (event) => {
      const stops = [box, ...all("a", list)];
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (step) stops[stops.indexOf(event.target) + step]?.focus();
      else if (event.key === "Enter" && event.target === box) search().then(() => list.querySelector("a")?.click());
      // In a search box, the first Escape would only clear the text.
      else if (event.key === "Escape") dialog.close();
      else return;
      event.preventDefault();
    });
    document.body.append(dialog);
    return () => {
      dialog.showModal();
      box.select();
      search();
    };
  }

  ready(() => {
    let open;
    document.querySelector('[data-action="search"]')?.addEventListener("click", () => (open ??= create())());
  });
}

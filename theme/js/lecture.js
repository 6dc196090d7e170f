// Project a page's figures, questions and labs, one to a screen. A question's answer comes on the next key.
{
  const { element, button, focus, all, currentPage, isTyping, ready } = Slopebook.dom;
  const STEPS = { ArrowRight: 1, PageDown: 1, " ": 1, ArrowLeft: -1, PageUp: -1 };

  const exhibits = () => all(":is(.figure, .question, .lab):not(:is(.question, .lab) *)", currentPage() ?? document);

  /** A copy without the lecturer's own attempts, which stay on the page. */
  function cleanCopy(exhibit, answered) {
    const copy = exhibit.cloneNode(true);
    for (const part of all(".controls, .verdict, .done, .choices input, .downloads, .lab-live", copy)) part.remove();
    for (const part of [copy, ...all("[id]", copy)]) part.removeAttribute("id");
    for (const part of all(".unrevealed, .overflows", copy)) part.classList.remove("unrevealed", "overflows");
    for (const choice of all(".choices > li", copy)) {
      delete choice.dataset.mark;
      if (answered && "right" in choice.dataset) choice.dataset.mark = "right";
    }
    const solution = copy.querySelector(".solution");
    if (!answered) solution?.remove();
    else {
      solution.open = true;
      solution.firstElementChild.after(...all(":scope > .key", solution));
    }
    return copy;
  }

  function present() {
    const found = exhibits();
    const slides = found.flatMap((exhibit) =>
      exhibit.querySelector(":scope > .solution") ? [{ exhibit }, { exhibit, answered: true }] : [{ exhibit }],
    );
    const stage = element("div", { class: "stage", tabindex: 0, role: "group", "aria-label": "Slide" });
    const count = element("span", { role: "status" });
    const [back, next] = [button("Back", () => go(at - 1)), button("Next", () => go(at + 1), "primary")];
    const title = element("span", {}, currentPage()?.querySelector("h1")?.textContent ?? "");
    const bar = element("footer", {}, title, count, back, next, button("Close", () => dialog.close()));
    const dialog = element("dialog", { class: "lecture", "aria-label": "Lecture" }, stage, bar);
    // A lab must stay live, so it is borrowed, and this keeps its place on the page.
    const place = element("div");
    const giveBack = () => place.isConnected && place.replaceWith(stage.firstElementChild);
    let at;

    function go(to) {
      if (!slides[to] || to === at) return;
      const { exhibit, answered } = slides[(at = to)];
      giveBack();
      if (exhibit.matches(".lab")) exhibit.replaceWith(place);
      stage.replaceChildren(exhibit.matches(".lab") ? exhibit : cleanCopy(exhibit, answered));
      count.textContent = `${found.indexOf(exhibit) + 1} of ${found.length}${answered ? ", answer" : ""}`;
      next.textContent = slides[at + 1]?.answered ? "Answer" : "Next";
      stage.scrollTo(0, 0);
      stage.querySelector(".key, .solution > :nth-child(2)")?.scrollIntoView({ block: "nearest" });
      stage.focus();
    }

    dialog.addEventListener("keydown", (event) => {
      const pressing = event.key === " " && event.target.closest("button, summary, input");
      const inLab = event.target.closest(".lab") && !event.key.startsWith("Page");
      if (pressing || inLab || isTyping(event) || event.altKey || event.ctrlKey || event.metaKey) return;
      const to = { Home: 0, End: slides.length - 1 }[event.key] ?? at + STEPS[event.key];
      if (Number.isNaN(to)) return;
      event.preventDefault();
      go(to);
    });
    dialog.addEventListener("close", () => {
      giveBack();
      dialog.remove();
      focus(slides[at].exhibit, { preventScroll: true });
      slides[at].exhibit.scrollIntoView();
    });
    // Begin with what is on screen, so that a lecturer can go back and forth between page and slides.
    const ahead = slides.findIndex(({ exhibit }) => exhibit.getBoundingClientRect().bottom > innerHeight / 5);
    document.body.append(dialog);
    dialog.showModal();
    go(Math.max(ahead, 0));
  }

  ready(() => {
    const start = document.querySelector('[data-action="lecture"]');
    const offer = () => start?.toggleAttribute("hidden", !exhibits().length);
    start?.addEventListener("click", present);
    document.addEventListener("slopebook:page", offer);
    offer();
  });
}

// A table or formula that is wider than its box scrolls, so the keyboard must be able to reach it.
Slopebook.dom.ready(() => {
  const { all } = Slopebook.dom;
  const boxes = all(".leaf :is(.scroll, .formula, pre, table:not(.scroll > *))");
  const inline = all(".leaf math:not([display], table *)");
  const overflows = (box) => box.scrollWidth > box.clientWidth + 1;
  const atEnd = (box) => box.scrollLeft + box.clientWidth >= box.scrollWidth - 2;

  function mark(list) {
    // All the measuring comes first, so that the page is laid out once.
    for (const [box, wide] of list.map((box) => [box, overflows(box)])) {
      box.classList.toggle("overflows", wide);
      if (wide) box.tabIndex = 0;
      else box.removeAttribute("tabindex");
    }
  }

  function review() {
    for (const math of inline) math.classList.remove("too-long");
    const edge = (node) => node.getBoundingClientRect().right;
    const long = inline.filter((math) => edge(math) > edge(math.closest("p, li, dd, figcaption, div, main")) + 1);
    for (const math of long) math.classList.add("too-long");
    mark([...boxes, ...inline]);
  }

  // A page changes size when fonts arrive, a solution opens or the window narrows.
  const watcher = new ResizeObserver(() => requestAnimationFrame(review));
  for (const page of all(".leaf")) watcher.observe(page);
  document.fonts.ready.then(review);
  document.addEventListener(
    "scroll",
    ({ target }) => target.matches?.(".overflows") && target.classList.toggle("at-end", atEnd(target)),
    { capture: true },
  );
});

// Mark, in the page's outline, the section being read.
Slopebook.dom.ready(() => {
  const { all, currentPage, target } = Slopebook.dom;

  function mark() {
    const links = all(".outline a", currentPage() ?? document);
    const reached = links.findLast((link) => target(link.hash)?.getBoundingClientRect().top < innerHeight / 3);
    for (const link of links) link.ariaCurrent = link === reached ? "location" : null;
  }
  addEventListener("scroll", mark, { passive: true });
  mark();
});

// The preview's server adds this to each page that it sends. It is never written to a site.
{
  const build = document.currentScript.dataset.build;
  const PLACE = `slopebook-preview:${location.pathname}`;
  const panel = Object.assign(document.createElement("pre"), { id: "preview-errors", role: "alert" });
  panel.style.cssText = `position: fixed; inset: auto 1rem 1rem; z-index: 9999; max-height: 50vh; overflow: auto;
    margin: 0; padding: 1rem 1.25rem; border-radius: 8px; border-left: 6px solid #ff6b4a; background: #2b1512;
    color: #ffece7; font: 14px/1.6 ui-monospace, monospace; white-space: pre-wrap; box-shadow: 0 8px 32px #0006`;
  let events;

  const solutions = () => [...document.querySelectorAll("main details")];

  const refresh = () => {
    events.close();
    try {
      sessionStorage.setItem(PLACE, JSON.stringify({ top: scrollY, open: solutions().map((box) => box.open) }));
    } finally {
      location.reload();
    }
  };

  const restore = () => {
    const place = JSON.parse(sessionStorage.getItem(PLACE));
    if (!place) return;
    sessionStorage.removeItem(PLACE);
    solutions().forEach((box, i) => (box.open = Boolean(place.open[i])));
    scrollTo({ top: place.top, behavior: "instant" });
    document.fonts.ready.then(() => scrollTo({ top: place.top, behavior: "instant" }));
  };

  const hear = (event) => {
    const news = JSON.parse(event.data);
    if (news.build !== build) return refresh();
    const text = ["The build stopped, so this is the last good page.", ...news.errors].join("\n");
    if (!news.errors.length) panel.remove();
    else if (!panel.isConnected || panel.textContent !== text) document.body.append(Object.assign(panel, { textContent: text }));
  };

  // A browser allows a host six connections, so a tab in the background gives its own up.
  const listen = () => {
    events?.close();
    if (!document.hidden) events = Object.assign(new EventSource("/.preview/events"), { onmessage: hear });
  };

  document.addEventListener("visibilitychange", listen);
  addEventListener("DOMContentLoaded", restore);
  listen();
}

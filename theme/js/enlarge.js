// On a phone a figure's lettering is small, so a tap or its button opens it at full size, in a dialog that scrolls.
Slopebook.dom.ready(() => {
  const { element, button, all } = Slopebook.dom;

  function enlarge(image) {
    const view = element("div", { tabindex: 0, role: "group", "aria-label": "Figure" }, image.cloneNode());
    const close = button("Close", () => dialog.close());
    const dialog = element("dialog", { class: "enlarged", "aria-label": "Enlarged figure" }, view, close);
    dialog.style.setProperty("--width", `${image.getAttribute("width")}px`);
    view.addEventListener("click", () => dialog.close());
    dialog.addEventListener("close", () => dialog.remove());
    document.body.append(dialog);
    dialog.showModal();
  }

  for (const image of all(".figure > img.plot")) {
    const opener = element("button", { type: "button" }, "Enlarge");
    image.parentElement.querySelector(".downloads")?.append(" ", opener);
    for (const handle of [image, opener]) handle.addEventListener("click", () => enlarge(image));
  }
});

// In a SCORM package, tell the page that frames this one what the student opens and answers.
{
  const tell = (name, detail) => frameElement?.dispatchEvent(new CustomEvent(name, { detail }));

  document.addEventListener("slopebook:answer", ({ detail }) => tell("slopebook:answer", detail));
  addEventListener("pageshow", () => tell("slopebook:open", document.querySelector("[data-page]")?.dataset.page));

  // Another site may refuse to be framed, and would leave no way back.
  document.addEventListener("click", ({ target }) => {
    const link = target.closest?.("a[href]");
    if (link?.protocol?.startsWith("http") && link.origin !== location.origin) link.target = "_blank";
  });
}

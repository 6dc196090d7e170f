// In the one-file book, a search result points into the same document, where each id begins with its page's.
{
  const ids = new Map([...document.querySelectorAll(".leaf")].map((page) => [page.dataset.page, page.id]));
  for (const record of Slopebook.searchIndex) {
    record.anchor = ids.get(record.url) + (record.anchor && `--${record.anchor}`);
    record.url = "";
  }
}

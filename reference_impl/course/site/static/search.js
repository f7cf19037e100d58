// The search page: lunr indexes the sections, and those that hold every word come first.
const query = new URLSearchParams(location.search).get("q")?.trim() ?? "";
const { lunr, searchDocuments } = window;
const MOST = 30;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function search() {
  const index = lunr(function () {
    this.field("title", { boost: 8 });
    this.field("text");
    searchDocuments.forEach((each, id) => void this.add({ ...each, id }));
  });
  const words = lunr.tokenizer(query).map(lunr.trimmer);
  const matched = (hit) => Object.keys(hit.matchData.metadata).length;
  return index.query((asked) => asked.term(words)).sort((a, b) => matched(b) - matched(a));
}

function result({ ref, matchData }) {
  const { url, page, title, text } = searchDocuments[ref];
  const first = text.toLowerCase().indexOf(Object.keys(matchData.metadata)[0]);
  const from = first > 80 ? text.indexOf(" ", first - 80) : 0;
  const excerpt = `${from ? "…" : ""}${text.slice(from, from + 240)}${text.length > from + 240 ? "…" : ""}`;
  const link = element("a", { href: url }, title === page ? page : `${page}: ${title}`);
  return element("li", {}, link, element("p", {}, excerpt));
}

const hits = query ? search() : [];
const count = `${hits.length || "No"} ${hits.length === 1 ? "place" : "places"} for “${query}”.`;
document.querySelector("input[name=q]").value = query;
document
  .querySelector(".prose")
  .append(
    element("p", {}, query ? count : "Type a word in the box above."),
    element("ol", { className: "results" }, ...hits.slice(0, MOST).map(result)),
  );

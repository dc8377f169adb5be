"use strict";
// Text from specs only ever becomes a text node, never markup.
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const details = new Map(Object.entries(data.details));
const selects = [...document.querySelectorAll("select")];
const PAGE = 200;
const ORDERS = {
  risk_level: ["critical", "high", "medium", "low"],
  data_sensitivity: ["restricted", "confidential", "internal", "public"],
  status: ["ready", "needs_adapting", "draft", "not_recommended", "obsolete", "unselected"],
  triage: ["now", "later", "not yet"],
};
const view = { key: null, direction: 1, shown: PAGE };

function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children.filter((child) => child !== null && child !== undefined));
  return made;
}

const badge = (word) => word && element("span", { class: "badge", "data-word": word }, word);
const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
const breakable = (text) => text.split(/(?=[./_])/).flatMap((piece) => [piece, element("wbr", {})]);
const chosenId = () => location.hash.slice(1);

function compare(key, one, other) {
  if (ORDERS[key]) return ORDERS[key].indexOf(one) - ORDERS[key].indexOf(other);
  return one < other ? -1 : Number(one > other);
}

function matchingRows() {
  const words = byId("search").value.toLowerCase().split(/\s+/);
  const onlyOpen = byId("only-open").checked;
  const chosen = selects.filter((select) => select.value).map((select) => [select.name, select.value]);
  const rows = data.rows.filter((row) =>
    chosen.every(([key, value]) => row[key] === value)
    && (!onlyOpen || row.open_questions)
    && words.every((word) => row.text.includes(word)));
  const { key, direction } = view;
  const isNamed = (row) => words.every((word) => row.title.includes(word));
  if (!key) return [...rows.filter(isNamed), ...rows.filter((row) => !isNamed(row))];
  return rows.sort((a, b) => (a[key] === null) - (b[key] === null) || direction * compare(key, a[key], b[key]));
}

function tableRow(row) {
  const link = row.tool_id && element("a", { href: `#${row.tool_id}`, "aria-label": row.tool_id }, ...breakable(row.tool_id));
  const cells = [
    [link ?? row.operation_id, element("small", {}, row.name)],
    [element("code", {}, ...breakable(`${row.method} ${row.path}`)), element("small", {}, row.system)],
    [badge(row.risk_level)],
    [row.data_sensitivity],
    [row.owner],
    [badge(row.withheld ? "withheld" : row.status)],
    [row.open_questions],
    [badge(row.triage)],
  ];
  const marks = row.tool_id === chosenId() ? { "aria-current": "true" } : {};
  return element("tr", marks, ...cells.map((cell) => element("td", {}, ...cell)));
}

function showRows() {
  const rows = matchingRows();
  byId("rows").replaceChildren(...rows.slice(0, view.shown).map(tableRow));
  byId("count").textContent = rows.length
    ? `${rows.length.toLocaleString("en")} of ${data.rows.length.toLocaleString("en")}`
    : "Nothing matches. Clear the search or a filter.";
  byId("more").hidden = rows.length <= view.shown;
}

function facts(row, detail) {
  const grades = ["frequency", "value", "difficulty"].map((key) => `${key} ${row[key] ?? "not given"}`);
  const known = {
    Status: [row.status, row.withheld && `withheld: ${row.withheld}`, detail.status_reason].filter(Boolean).join("; "),
    Risk: `${row.risk_level}. ${detail.risk_reason}`,
    Triage: `${row.triage}: ${grades.join(", ")}`,
    Calls: row.calls,
    File: detail.file,
  };
  const pairs = Object.entries(known).filter(([, value]) => value !== null);
  return element("dl", {}, ...pairs.flatMap(([name, value]) => [element("dt", {}, name), element("dd", {}, value)]));
}

function questions(row, detail) {
  if (!row.open_questions) return [];
  const items = detail.questions.map(([field, text]) => element("li", {}, element("code", {}, field), ` ${text}`));
  const shared = row.open_questions - items.length;
  if (shared > 0) items.push(element("li", {}, `${counted(shared, "question")} in shared schemas`));
  return [
    element("h3", {}, "Open questions"),
    element("ul", {}, ...items),
    element("pre", {}, `gen fill ${row.tool_id}`),
  ];
}

function modelView(detail) {
  if (detail.problem) return [element("p", { class: "problem" }, `A shared schema can't be read: ${detail.problem}`)];
  return [
    element("h3", {}, "As the model will see it", element("small", {}, `About ${counted(detail.tokens, "token")}`)),
    element("pre", { id: "model-name" }, detail.name),
    element("pre", { id: "model-description" }, detail.description),
    element("pre", { id: "model-schema" }, JSON.stringify(detail.input_schema, null, 2)),
  ];
}

function showDetail() {
  const panel = byId("detail");
  const detail = details.get(chosenId());
  panel.hidden = !detail;
  if (!detail) return;
  const row = data.rows.find((each) => each.tool_id === chosenId());
  const close = element("button", { type: "button", id: "close" }, "Close");
  close.addEventListener("click", closeDetail);
  panel.replaceChildren(
    close, element("h2", {}, row.tool_id), element("small", {}, row.name),
    facts(row, detail), ...questions(row, detail), ...modelView(detail));
  panel.scrollTop = 0;
  panel.focus({ preventScroll: true });
}

function closeDetail() {
  const last = chosenId();
  location.hash = "-"; // an empty one would scroll to the top
  show();
  [...document.querySelectorAll("tbody a")].find((link) => link.textContent === last)?.focus();
}

let shownId = null;
function show() {
  if (shownId === chosenId()) return;
  shownId = chosenId();
  showRows();
  showDetail();
}

function showProgress() {
  const live = data.rows.filter((row) => ["ready", "needs_adapting", "draft"].includes(row.status));
  const ready = live.filter((row) => row.status === "ready" && !row.withheld).length;
  Object.assign(byId("progress"), { max: live.length || 1, value: ready });
  byId("progress-text").textContent =
    `${ready.toLocaleString("en")} of ${counted(live.length, "tool")} ready, ${counted(data.open_questions, "open question")}`;
}

for (const row of data.rows) {
  const seen = details.get(row.tool_id);
  row.title = [row.tool_id, seen?.name, row.operation_id, row.name].join(" ").toLowerCase();
  row.text = [row.title, row.method, row.path, row.owner, ...row.tags, seen?.description].join(" ").toLowerCase();
}
for (const select of selects) {
  const values = [...new Set(data.rows.map((row) => row[select.name]))].filter(Boolean);
  select.append(...values.sort((a, b) => compare(select.name, a, b)).map((value) => new Option(value, value)));
}
for (const head of document.querySelectorAll("th")) {
  head.addEventListener("click", () => {
    view.direction = view.key === head.dataset.key ? -view.direction : 1;
    view.key = head.dataset.key;
    document.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
    head.setAttribute("aria-sort", view.direction > 0 ? "ascending" : "descending");
    showRows();
  });
}
byId("filters").addEventListener("submit", (event) => event.preventDefault());
byId("filters").addEventListener("input", () => {
  view.shown = PAGE;
  showRows();
});
byId("more").addEventListener("click", () => {
  view.shown += PAGE;
  showRows();
});
addEventListener("keydown", (event) => event.key === "Escape" && details.has(chosenId()) && closeDetail());
addEventListener("hashchange", show);
showProgress();
show();

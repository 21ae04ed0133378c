// The run's heading, the list of shots, and the keyboard.
"use strict";

/** @type {Outcome[]} */
const OUTCOMES = ["failed", "skipped", "passed"];

const rows = run.shots.map((shot) => ({
  shot,
  words: `${shot.name} ${shot.verdict} ${shot.message || ""}`.toLowerCase(),
  item: make("li", [make("span", [shot.name]), make("span", [shot.verdict.replace(/_/g, " ")], shot.outcome)]),
}));

/** @typedef {typeof rows[number]} Row */

/** @type {Row | undefined} */
let chosenRow;

/** @param {Row | undefined} row */
function chooseRow(row) {
  if (chosenRow) {
    chosenRow.item.removeAttribute("aria-current");
  }
  chosenRow = row;
  if (row) {
    row.item.setAttribute("aria-current", "true");
    row.item.scrollIntoView({ block: "nearest" });
  }
  showShot(row ? row.shot : null);
}

function listedRows() {
  return rows.filter((row) => !row.item.hidden);
}

/** @param {number} step */
function moveChoice(step) {
  const listed = listedRows();
  const next = chosenRow && listed[listed.indexOf(chosenRow) + step];
  if (next) {
    chooseRow(next);
  }
}

function applyFilter() {
  const wanted = input("filter").value.toLowerCase().split(/\s+/);
  const failuresOnly = input("failures-only").checked;
  for (const row of rows) {
    row.item.hidden =
      (failuresOnly && row.shot.outcome !== "failed") || !wanted.every((word) => row.words.includes(word));
  }
  if (!chosenRow || chosenRow.item.hidden) {
    chooseRow(listedRows()[0]);
  }
}

function showHeading() {
  const shard = run.shard_count ? `, shard ${run.shard} of ${run.shard_count}` : "";
  element("title").textContent = `plumbline ${run.command} ${run.subject}${shard}`;
  const totals = OUTCOMES.map((outcome) => ({
    outcome,
    count: run.shots.filter((shot) => shot.outcome === outcome).length,
  })).filter((total) => total.count > 0);
  const spans = totals.map((total) => make("span", [`${total.count} ${total.outcome}`], total.outcome));
  element("totals").replaceChildren(...spans);
  element("notes").replaceChildren(...run.notes.map((note) => make("li", [note])));
  document.title = `${spans.length ? spans[0].textContent : "no shots"} · ${run.subject}`;
}

/** @type {Record<string, () => unknown>} */
const ACTIONS = {
  j: () => moveChoice(1),
  k: () => moveChoice(-1),
  ArrowDown: () => moveChoice(1),
  ArrowUp: () => moveChoice(-1),
  "+": () => zoomBy(2),
  "=": () => zoomBy(2),
  "-": () => zoomBy(0.5),
  0: zoomToWhole,
  z: () => viewer.boxes.length > 0 && zoomTo(viewer.boxes[0], BOX_MARGIN),
  c: copyCommand,
  "/": () => element("filter").focus(),
  Enter: () => element("filter").blur(),
};
MODES.forEach((mode, index) => {
  ACTIONS[index + 1] = () => chooseMode(mode);
});

addEventListener("keydown", (event) => {
  const typing = event.target === element("filter");
  const forPage = typing ? event.key.length > 1 : event.key !== "Enter";
  if (forPage && event.key in ACTIONS && !event.ctrlKey && !event.metaKey && !event.altKey) {
    event.preventDefault();
    ACTIONS[event.key]();
  }
});

for (const row of rows) {
  row.item.title = row.shot.name;
  row.item.addEventListener("click", () => chooseRow(row));
  element("shots").append(row.item);
}
element("filter").addEventListener("input", applyFilter);
element("failures-only").addEventListener("input", applyFilter);
showHeading();
applyFilter();

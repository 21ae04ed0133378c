// Everything about the chosen shot.
"use strict";

const BOX_MARGIN = 6;
const MOST_UNTOUCHED = 12;

/** @type {?Shot} */
let shownShot = null;

/** @param {Share} share */
function shareRow(share) {
  const percent = (100 * share.pixels) / Math.max(share.visible, share.pixels);
  const cells = [share.name, share.pixels.toLocaleString("en"), percent < 0.1 ? "< 0.1%" : `${percent.toFixed(1)}%`];
  const row = make("tr", cells.map((cell) => make("td", [cell])));
  row.addEventListener("click", () => zoomTo(share.box, BOX_MARGIN));
  return row;
}

/** @param {ShareTable} table */
function shareSection(table) {
  const heads = [table.title, "changed pixels", "of its own"].map((head) => make("th", [head]));
  const more = table.untouched.length - MOST_UNTOUCHED;
  const untouched = table.untouched.slice(0, MOST_UNTOUCHED).join(", ") + (more > 0 ? ` and ${more} more` : "");
  return make("section", [
    make("table", [make("thead", [make("tr", heads)]), make("tbody", table.shares.map(shareRow))]),
    make("p", untouched ? [`Untouched: ${untouched}`] : []),
  ]);
}

/**
 * Sentences quote names as Markdown code spans.
 * @param {string} sentence
 */
function withNames(sentence) {
  const parts = sentence.split(/(?<!`)(`+)(?!`)(.+?)(?<!`)\1(?!`)/);
  return parts
    .map((part, i) => (i % 3 === 2 ? make("code", [part.replace(/^ (.+) $/, "$1")], "name") : part))
    .filter((_, i) => i % 3 !== 1);
}

/**
 * @param {string} title
 * @param {string[]} lines
 */
function listSection(title, lines) {
  return make("section", [make("h3", [title]), make("ul", lines.map((line) => make("li", withNames(line))))]);
}

/** @param {Shot} shot */
function detailsOf(shot) {
  const lists = shot.lists.map((list) => listSection(list.title, list.lines));
  if (!shot.attribution) {
    return lists;
  }
  const flip = listSection("FLIP", [`mean ${shot.attribution.flip.toPrecision(3)}`]);
  return [...shot.attribution.tables.map(shareSection), ...lists, flip];
}

/** @param {Shot} shot */
async function showPicturesOf(shot) {
  try {
    const pictures = shot.pictures === null ? null : await loadPictures(shot.pictures);
    if (shot === shownShot) {
      showPictures(pictures, shot.attribution ? shot.attribution.boxes : []);
    }
  } catch (error) {
    if (shot === shownShot) {
      element("viewer").hidden = true;
      element("trouble").textContent = `No pictures: ${/** @type {Error} */ (error).message}.`;
    }
  }
}

/** @param {?Shot} shot */
async function showShot(shot) {
  shownShot = shot;
  element("shot").hidden = !shot;
  if (!shot) {
    return;
  }
  element("name").textContent = shot.name;
  element("verdict").textContent = shot.verdict.replace(/_/g, " ");
  element("verdict").className = shot.outcome;
  element("message").replaceChildren(...withNames(shot.message || ""));
  element("approval").hidden = !shot.approve;
  element("approve").textContent = shot.approve;
  element("copy").textContent = "Copy";
  element("trouble").textContent = "";
  element("details").replaceChildren(...detailsOf(shot));
  // The last shot's pictures must not stand under this one's name.
  viewer.pictures = null;
  paint();
  await showPicturesOf(shot);
}

async function copyCommand() {
  if (!shownShot || !shownShot.approve) {
    return;
  }
  /** @type {Selection} */ (getSelection()).selectAllChildren(element("approve"));
  try {
    await navigator.clipboard.writeText(shownShot.approve);
    element("copy").textContent = "Copied";
  } catch (refusal) {
    element("copy").textContent = "Press Ctrl+C";
  }
}

element("copy").addEventListener("click", copyCommand);

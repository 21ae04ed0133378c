// What the page is given, and how it reaches the document. Text from a run only ever becomes a
// text node.
"use strict";

/**
 * @typedef {[number, number, number, number]} Box x, y, width and height
 * @typedef {{name: string, pixels: number, visible: number, box: Box}} Share
 * @typedef {{title: string, shares: Share[], untouched: string[]}} ShareTable
 * @typedef {{flip: number, tables: ShareTable[], boxes: Box[]}} Attribution
 * @typedef {"failed" | "skipped" | "passed"} Outcome
 * @typedef {{name: string, verdict: string, outcome: Outcome, message: ?string, approve: ?string,
 *   attribution: ?Attribution, lists: {title: string, lines: string[]}[], pictures: ?number}} Shot
 * @typedef {{command: string, subject: string, shard: number, shard_count: number, notes: string[],
 *   shots: Shot[]}} Run
 * @typedef {{label: string, png: string}} SentPicture
 * @typedef {{width: number, names: string[], runs: number[]}} SentIds
 * @typedef {{before?: SentPicture, after?: SentPicture, map?: SentPicture, ids?: SentIds}} Sent
 */

/** @param {string} id */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
function input(id) {
  return /** @type {HTMLInputElement} */ (element(id));
}

/**
 * @param {string} tag
 * @param {(Node | string)[]} children
 */
function make(tag, children, className = "") {
  const made = document.createElement(tag);
  made.className = className;
  children.forEach((child) => made.append(child));
  return made;
}

/** @type {Run} */
const run = JSON.parse(String(element("run").textContent));

/** @type {Map<?Element, (sent: Sent) => void>} */
const awaited = new Map();

// A page opened from disk may run a neighbouring script, but may not fetch or read an image.
Object.assign(window, {
  /** @param {Sent} sent */
  deliverPictures(sent) {
    const receive = awaited.get(document.currentScript);
    if (receive) {
      receive(sent);
    }
  },
});

/**
 * @param {number} number
 * @returns {Promise<Sent>}
 */
async function fetchSent(number) {
  const inline = document.getElementById(`pictures-${number}`);
  if (inline) {
    return JSON.parse(String(inline.textContent));
  }
  const script = document.createElement("script");
  const file = `report-pictures/${number}.js`;
  try {
    return await new Promise((resolve, reject) => {
      awaited.set(script, resolve);
      script.onload = script.onerror = () => reject(new Error(`${file} is not beside this page`));
      script.src = file;
      document.head.append(script);
    });
  } finally {
    awaited.delete(script);
    script.remove();
  }
}

// The canvas: its five modes, zoom and pan, and the pixel under the cursor.
"use strict";

const MODES = ["side", "slider", "blink", "heat", "map"];
const BLINK_MILLISECONDS = 500;
const GREATEST_SCALE = 96;
const GRID_SCALE = 16;
const GAP = 8;

const canvas = /** @type {HTMLCanvasElement} */ (element("canvas"));
const painter = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

const viewer = {
  /** @type {?Pictures} */
  pictures: null,
  /** @type {Box[]} */
  boxes: [],
  wantedMode: "side",
  blinkShowsAfter: false,
  // The point of the picture in the middle of each pane, and screen pixels for one of its own.
  x: 0,
  y: 0,
  scale: 1,
};

/** @param {string} mode */
function hasMode(mode) {
  const pictures = viewer.pictures;
  if (!pictures || mode === "side") {
    return true;
  }
  const needed = { heat: pictures.heat, map: pictures.map };
  return Boolean(mode === "heat" || mode === "map" ? needed[mode] : pictures.before && pictures.after);
}

function currentMode() {
  return hasMode(viewer.wantedMode) ? viewer.wantedMode : "side";
}

/** @returns {Picture[]} one for each pane */
function panes() {
  if (!viewer.pictures) {
    return [];
  }
  const { before, after, heat, map } = viewer.pictures;
  /** @type {Record<string, (Picture | undefined)[]>} */
  const byMode = {
    side: before || after ? [before, after] : [map],
    slider: [before],
    blink: [viewer.blinkShowsAfter ? after : before],
    heat: [heat],
    map: [map],
  };
  return /** @type {Picture[]} */ (byMode[currentMode()].filter(Boolean));
}

function paneWidth() {
  const count = Math.max(panes().length, 1);
  return (canvas.clientWidth - GAP * (count - 1)) / count;
}

/**
 * Where the picture's top left corner is on the canvas.
 * @param {number} pane
 */
function originOf(pane) {
  const middle = pane * (paneWidth() + GAP) + paneWidth() / 2;
  return {
    x: Math.round(middle - viewer.x * viewer.scale),
    y: Math.round(canvas.clientHeight / 2 - viewer.y * viewer.scale),
  };
}

/** @param {Picture} picture in the picture's own coordinates */
function paintGrid(picture) {
  painter.fillStyle = "#0005";
  for (let x = 0; x <= picture.canvas.width; x++) {
    painter.fillRect(x, 0, 1 / viewer.scale, picture.canvas.height);
  }
  for (let y = 0; y <= picture.canvas.height; y++) {
    painter.fillRect(0, y, picture.canvas.width, 1 / viewer.scale);
  }
}

/**
 * @param {Picture} picture
 * @param {number} pane
 * @param {number} left
 * @param {number} width of the strip of the canvas to paint
 */
function paintPicture(picture, pane, left, width) {
  const origin = originOf(pane);
  painter.save();
  painter.beginPath();
  painter.rect(left, 0, width, canvas.clientHeight);
  painter.clip();
  painter.clearRect(left, 0, width, canvas.clientHeight);
  painter.save();
  painter.transform(viewer.scale, 0, 0, viewer.scale, origin.x, origin.y);
  painter.imageSmoothingEnabled = viewer.scale < 1;
  painter.drawImage(picture.canvas, 0, 0);
  if (viewer.scale >= GRID_SCALE) {
    paintGrid(picture);
  }
  const margin = 3 / viewer.scale;
  painter.lineWidth = 1 / viewer.scale;
  painter.strokeStyle = "#4df0ff";
  for (const [x, y, across, down] of input("boxes").checked ? viewer.boxes : []) {
    painter.strokeRect(x - margin, y - margin, across + 2 * margin, down + 2 * margin);
  }
  painter.restore();
  painter.font = "13px system-ui, sans-serif";
  painter.fillStyle = "#000c";
  painter.fillRect(left, 0, painter.measureText(picture.label).width + 14, 22);
  painter.fillStyle = "#fff";
  painter.fillText(picture.label, left + 7, 16);
  painter.restore();
}

function updateTools() {
  element("modes").querySelectorAll("button").forEach((button) => {
    button.hidden = !hasMode(String(button.dataset.mode));
    button.setAttribute("aria-pressed", String(button.dataset.mode === currentMode()));
  });
  element("split").hidden = currentMode() !== "slider";
  element("boxes-label").hidden = viewer.boxes.length === 0;
  element("zoom").textContent = `${Math.round(viewer.scale * 100)}%`;
}

function paint() {
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  painter.scale(devicePixelRatio, devicePixelRatio);
  panes().forEach((picture, pane) => paintPicture(picture, pane, pane * (paneWidth() + GAP), paneWidth()));
  if (currentMode() === "slider" && viewer.pictures && viewer.pictures.after) {
    const split = Math.round((canvas.clientWidth * input("split").valueAsNumber) / 100);
    paintPicture(viewer.pictures.after, 0, split, canvas.clientWidth - split);
    painter.fillStyle = "#fff";
    painter.fillRect(split - 1, 0, 1, canvas.clientHeight);
  }
  updateTools();
}

/**
 * @param {Box} box
 * @param {number} margin in the picture's pixels
 */
function zoomTo([x, y, width, height], margin) {
  const fit = Math.min(paneWidth() / (width + 2 * margin), canvas.clientHeight / (height + 2 * margin));
  viewer.x = x + width / 2;
  viewer.y = y + height / 2;
  // At a whole scale, every pixel has one size.
  viewer.scale = fit >= 2 ? Math.min(Math.floor(fit), GREATEST_SCALE) : fit;
  paint();
}

function zoomToWhole() {
  if (viewer.pictures) {
    zoomTo([0, 0, viewer.pictures.width, viewer.pictures.height], 0);
  }
}

/**
 * @param {number} factor
 * @param {{x: number, y: number}} fixed the point of the picture that stays where it is
 */
function zoomBy(factor, fixed = viewer) {
  const scale = Math.min(Math.max(viewer.scale * factor, 1 / 32), GREATEST_SCALE);
  const { x, y } = fixed;
  viewer.x = x + ((viewer.x - x) * viewer.scale) / scale;
  viewer.y = y + ((viewer.y - y) * viewer.scale) / scale;
  viewer.scale = scale;
  paint();
}

// A picture that the user has not moved is fitted to the panes again.
function rearrange() {
  const pictures = viewer.pictures;
  if (pictures && viewer.x === pictures.width / 2 && viewer.y === pictures.height / 2) {
    zoomToWhole();
  } else {
    paint();
  }
}

/** @param {string} mode */
function chooseMode(mode) {
  const count = panes().length;
  viewer.wantedMode = mode;
  (panes().length === count ? paint : rearrange)();
}

/**
 * @param {?Pictures} pictures
 * @param {Box[]} boxes
 */
function showPictures(pictures, boxes) {
  viewer.pictures = pictures;
  viewer.boxes = boxes;
  element("viewer").hidden = !pictures;
  element("readout").textContent = "Point at a pixel. Scroll to zoom, drag to move.";
  zoomToWhole();
}

/** @param {MouseEvent} event */
function pointOf(event) {
  const frame = canvas.getBoundingClientRect();
  const x = event.clientX - frame.left;
  const origin = originOf(Math.floor(x / (paneWidth() + GAP)));
  return { x: (x - origin.x) / viewer.scale, y: (event.clientY - frame.top - origin.y) / viewer.scale };
}

/**
 * @param {Pictures} pictures
 * @param {number} x
 * @param {number} y
 */
function describePixel(pictures, x, y) {
  const colors = [pictures.before, pictures.after].map((picture) => {
    if (!picture || x >= picture.pixels.width || y >= picture.pixels.height) {
      return "";
    }
    const at = 4 * (y * picture.pixels.width + x);
    const channels = picture.pixels.data.subarray(at, picture.pixels.data[at + 3] < 255 ? at + 4 : at + 3);
    return `${picture.label} ${channels.join(" ")}`;
  });
  return [`(${x}, ${y})`, ...colors, pictures.nameAt(x, y)].filter(Boolean).join("  ·  ");
}

canvas.addEventListener("pointermove", (event) => {
  if (event.buttons === 1) {
    viewer.x -= event.movementX / viewer.scale;
    viewer.y -= event.movementY / viewer.scale;
    paint();
  }
  const { x, y } = pointOf(event);
  const pictures = viewer.pictures;
  if (pictures && x >= 0 && y >= 0 && x < pictures.width && y < pictures.height) {
    element("readout").textContent = describePixel(pictures, Math.floor(x), Math.floor(y));
  }
});

canvas.addEventListener("wheel", (event) => {
  event.preventDefault();
  zoomBy(event.deltaY < 0 ? 1.25 : 0.8, pointOf(event));
});

element("modes").querySelectorAll("button").forEach((button) => {
  button.addEventListener("click", () => chooseMode(String(button.dataset.mode)));
});
element("split").addEventListener("input", paint);
element("boxes").addEventListener("input", paint);
addEventListener("resize", rearrange);

setInterval(() => {
  if (currentMode() === "blink") {
    viewer.blinkShowsAfter = !viewer.blinkShowsAfter;
    paint();
  }
}, BLINK_MILLISECONDS);

// A shot's pictures as pixels.
"use strict";

/**
 * @typedef {{label: string, canvas: HTMLCanvasElement, pixels: ImageData}} Picture
 * @typedef {{before?: Picture, after?: Picture, map?: Picture, heat?: Picture, width: number,
 *   height: number, nameAt: (x: number, y: number) => string}} Pictures
 */

/**
 * @param {number} width
 * @param {number} height
 */
function newContext(width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/**
 * @param {SentPicture | undefined} sent
 * @returns {Promise<Picture | undefined>}
 */
async function decodePicture(sent) {
  if (!sent) {
    return undefined;
  }
  const image = new Image();
  await new Promise((resolve, reject) => {
    image.onload = resolve;
    image.onerror = () => reject(new Error(`the browser cannot decode "${sent.label}"`));
    image.src = `data:image/png;base64,${sent.png}`;
  });
  const context = newContext(image.width, image.height);
  context.drawImage(image, 0, 0);
  const pixels = context.getImageData(0, 0, image.width, image.height);
  return { label: sent.label, canvas: context.canvas, pixels };
}

/**
 * One level is plainly blue; doubling goes on through magenta and red to yellow at 255.
 * @param {number} levels
 */
function heatColor(levels) {
  const stops = [[60, 110, 255], [220, 60, 220], [255, 70, 40], [255, 240, 90]];
  const place = (Math.log2(levels) / 8) * (stops.length - 1);
  const low = Math.floor(place);
  return stops[low].map((from, channel) => from + (stops[low + 1][channel] - from) * (place - low));
}

/**
 * @param {ImageData} before
 * @param {ImageData} after of the same size
 * @returns {Picture}
 */
function heatMap(before, after) {
  const colors = Array.from({ length: 256 }, (_, levels) => heatColor(Math.max(levels, 1)));
  const pixels = new ImageData(after.width, after.height);
  const [a, b, out] = [before.data, after.data, pixels.data];
  let most = 0;
  for (let at = 0; at < out.length; at += 4) {
    let levels = 0;
    for (let i = at; i < at + 4; i++) {
      levels = Math.max(levels, Math.abs(a[i] - b[i]));
    }
    const grey = (b[at] + b[at + 1] + b[at + 2]) / 10;
    for (let channel = 0; channel < 3; channel++) {
      out[at + channel] = levels ? colors[levels][channel] : grey;
    }
    out[at + 3] = 255;
    most = Math.max(most, levels);
  }
  const context = newContext(after.width, after.height);
  context.putImageData(pixels, 0, 0);
  const label = `difference, at most ${most}: blue 1, magenta 6, red 40, yellow 255`;
  return { label, canvas: context.canvas, pixels };
}

/**
 * @param {SentIds | undefined} ids whose runs are pairs of a name's index and a length
 * @returns {(x: number, y: number) => string}
 */
function nameFinder(ids) {
  return (x, y) => {
    if (!ids || x >= ids.width) {
      return "";
    }
    let left = y * ids.width + x;
    for (let i = 0; i < ids.runs.length; i += 2) {
      left -= ids.runs[i + 1];
      if (left < 0) {
        return ids.names[ids.runs[i]];
      }
    }
    return "";
  };
}

/**
 * @param {number} number
 * @returns {Promise<Pictures>}
 */
async function loadPictures(number) {
  const sent = await fetchSent(number);
  const all = await Promise.all([sent.before, sent.after, sent.map].map(decodePicture));
  const [before, after, map] = all;
  const width = Math.max(...all.map((picture) => (picture ? picture.pixels.width : 1)));
  const height = Math.max(...all.map((picture) => (picture ? picture.pixels.height : 1)));
  const alike =
    before && after &&
    before.pixels.width === after.pixels.width && before.pixels.height === after.pixels.height;
  const heat = alike ? heatMap(before.pixels, after.pixels) : undefined;
  return { before, after, map, heat, width, height, nameAt: nameFinder(sent.ids) };
}

// The game's images and sounds. A script only names them: every address comes from the server's snapshot, so nothing
// that a script writes can make the page load from elsewhere.

/** @import { Asset, Snapshot } from "./protocol.js" */

import { el } from "./dom.js";

/** @type {Map<unknown, Asset>} */
let assets = new Map();

/**
 * Takes the assets of a snapshot, and points the images on the page at their latest files.
 * @param {Snapshot} snapshot
 */
export function takeAssets(snapshot) {
  assets = new Map(Object.entries(snapshot.assets ?? {}));
  for (const image of document.querySelectorAll("img[data-asset]")) {
    if (image instanceof HTMLImageElement) showLatest(image);
  }
}

/**
 * Returns where an asset is now, or undefined if the game has none of that name.
 * @param {string} name As `data.asset` returns it.
 * @returns {string | undefined}
 */
export function assetURL(name) {
  return assets.get(name)?.url;
}

/**
 * Reports whether a script's value names one of the game's images.
 * @param {unknown} value
 * @returns {value is string}
 */
export function isImage(value) {
  return assets.get(value)?.type.startsWith("image/") ?? false;
}

/**
 * Makes an image that follows its asset for as long as it is on the page.
 * @param {string} name
 */
export function assetImage(name) {
  const image = el("img", { alt: "", draggable: false, dataset: { asset: name } });
  showLatest(image);
  return image;
}

/** @param {HTMLImageElement} image */
function showLatest(image) {
  const url = assetURL(image.dataset.asset ?? "");
  if (url === undefined) image.removeAttribute("src");
  else if (url !== image.getAttribute("src")) image.src = url;
}

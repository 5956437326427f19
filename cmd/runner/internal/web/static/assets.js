// The game's images and sounds. A script only names them: every address comes from the server's own lists, so nothing
// that a script writes can make the page load from elsewhere.

/** @import { Asset, Lobby, Snapshot } from "./protocol.js" */

import { el } from "./dom.js";

/** @type {Record<"lobby" | "snapshot", Record<string, Asset>>} Those of the last message of each type. */
const lists = { lobby: {}, snapshot: {} };
/** @type {Map<unknown, Asset>} Both lists, by name. */
let assets = new Map();

/**
 * Takes the assets of a message, and points the images on the page at their latest files.
 * @param {Lobby | Snapshot} message
 */
export function takeAssets(message) {
  lists[message.type] = message.assets ?? {};
  // A changed file comes in the lobby first, and the address that the last snapshot has for it is then gone.
  assets = new Map(Object.entries({ ...lists.snapshot, ...lists.lobby }));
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
  const asset = assets.get(name);
  return asset && addressOf(asset);
}

/** @type {(asset: Asset) => string} It is relative, since a proxy may serve the page below some path. */
const addressOf = (asset) => `.${asset.url}`;

/** @returns {Map<string, Asset>} All that there are now, by what `assetURL` gives for them. */
export function assetsByURL() {
  return new Map([...assets.values()].map((asset) => [addressOf(asset), asset]));
}

/**
 * Reports whether a script's value names one of the game's images.
 * @param {unknown} value
 * @returns {value is `asset:${string}`}
 */
export function isImage(value) {
  return assets.get(value)?.type.startsWith("image/") ?? false;
}

/** @type {(name: string) => string | undefined} As `assetURL`, but only for a sound. */
export function soundURL(name) {
  return assets.get(name)?.type.startsWith("audio/") ? assetURL(name) : undefined;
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

// Line drawings on a grid of 16.

const PATHS = {
  inspector: "M7 2a5 5 0 1 0 0 10A5 5 0 0 0 7 2zM10.7 10.7 14 14",
  overlays: "M8 2.5 14 6 8 9.5 2 6zM2 10l6 3.5 6-3.5",
  timeline: "M2 4h1M6 4h8M2 8h1M6 8h6M2 12h1M6 12h8",
  features: "M5 4h6a4 4 0 0 1 0 8H5a4 4 0 0 1 0-8zM11 7a1 1 0 1 0 0 2 1 1 0 0 0 0-2z",
  loot: "M4.5 2.5h7L14.5 6 8 14 1.5 6zM1.5 6h13",
  console: "M2.5 4l4 4-4 4M8.5 12h5",
  profile: "M8 4a5 5 0 1 0 0 10A5 5 0 0 0 8 4zM8 9l2-2M6 1.5h4",
  replay: "M2.5 6.2a5.8 5.8 0 1 1 0 3.6M2 3v3.5h3.5M8 5v3.2l2.2 1.3",
  saves: "M2.5 2.5h9l2 2v9h-11zM5 2.5V6h5V2.5M5 13.5V9.5h6v4",
  download: "M8 2.5V10M5 7l3 3 3-3M3 13.5h10",
  upload: "M8 10.5V3M5 6l3-3 3 3M3 13.5h10",
  close: "M4 4l8 8M12 4l-8 8",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  play: "M4.5 3l8 5-8 5z",
  step: "M3.5 3.5 9.5 8l-6 4.5zM12.5 3.5v9",
  restart: "M3 6a5.3 5.3 0 1 1 0 4M2.5 2.5V6H6",
};

/** @typedef {keyof typeof PATHS} IconName */

const SVG = "http://www.w3.org/2000/svg";

/** @param {IconName} name */
export function icon(name) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", "0 0 16 16");
  svg.setAttribute("class", "tool-icon");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", PATHS[name]);
  return svg;
}

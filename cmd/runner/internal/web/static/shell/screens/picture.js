/** @import { TreeNode } from "./tree.js" */

import { assetURL } from "../../assets.js";
import { el } from "../../dom.js";
import { drawIcon } from "../icon.js";

/**
 * Returns the place of a node's icon, which is hidden while it has none.
 * @returns {{ element: HTMLElement, update: (node: TreeNode) => void }}
 */
export function iconHolder() {
  const element = el("span", { class: "screen-icon" });
  let drawn = "";
  return {
    element,
    update(node) {
      const icon = JSON.stringify([node.icon, node.text, assetURL(String(node.icon))]);
      if (icon === drawn) return;
      drawn = icon;
      element.replaceChildren(node.icon ? drawIcon(node.icon, node.text ?? node.key ?? "") : "");
      element.hidden = !node.icon;
    },
  };
}

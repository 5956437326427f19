/** @import { Replica } from "../../replica.js" */
/** @import { TreeNode } from "./tree.js" */

import { keyLabel, readable } from "../wording.js";

/**
 * Returns the hotkeys that work during play, which are those of the screens in slots.
 * @param {Replica["you"]} you
 */
export function slotHotkeys(you) {
  const trees = /** @type {Record<string, TreeNode | undefined>} */ (you.trees ?? {});
  const inSlots = (you.screens ?? []).filter(({ modal }) => !modal);
  return inSlots.flatMap(({ id }) => hotkeysIn(trees[id]));
}

/**
 * @param {TreeNode | undefined} node
 * @returns {{ label: string, key: string }[]}
 */
function hotkeysIn(node) {
  if (!node?.hotkey) return (node?.children ?? []).flatMap(hotkeysIn);
  return [{ label: node.text || readable(node.key ?? ""), key: keyLabel(node.hotkey) }];
}

// The token with which a studio's own login sends a player here, as #credential=… at the end of the address.

import { tabMemory } from "./storage.js";

let credential = tabMemory.get("credential", "");

/** @returns {string} This tab's credential, or "". */
export const currentCredential = () => credential;

/**
 * Moves a credential out of the address, where it would be seen, bookmarked and shared, and into this tab's memory.
 * @returns {boolean} Whether there was one.
 */
export function takeCredential() {
  const given = new URLSearchParams(location.hash.slice(1)).get("credential");
  if (given === null) return false;
  credential = given.trim();
  tabMemory.set("credential", credential);
  history.replaceState(null, "", location.pathname + location.search);
  return true;
}

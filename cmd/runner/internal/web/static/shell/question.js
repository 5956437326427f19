import { el } from "../dom.js";

/**
 * Asks before something is lost. The focus starts on Cancel, so that one Enter too many does no harm.
 * @param {{ title: string, text: string, action: string }} question The action is the label of the button that agrees.
 * @returns {Promise<boolean>}
 */
export function confirmLoss({ title, text, action }) {
  const agree = el("button", { value: "yes", dataset: { action: "agree" } }, action);
  const cancel = el("button", { class: "primary", autofocus: true }, "Cancel");
  const dialog = el(
    "dialog",
    { class: "question", "aria-label": title },
    el("form", { method: "dialog" }, el("h2", null, title), el("p", null, text), el("div", null, agree, cancel)),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}

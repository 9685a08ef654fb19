import { html } from "lit";
import { render } from "../../page/translation";

/** Opens a modal dialog for `owner`. Returns a function that shows how an action in it ended. */
export function openDialog(owner: Element, title: string, content: unknown) {
  const dialog = Object.assign(document.createElement("dialog"), {
    className: "tp-dialog tp-floating",
    ariaLabel: title,
  });
  render(
    html`<div>
      <header><strong>${title}</strong>
        <button class="tp-button tp-quiet" @click=${() => dialog.close()}>Close</button></header>
      ${content}
      <p role="status"></p>
    </div>`,
    dialog,
  );
  dialog.onclose = () => dialog.remove();
  // The content fills the dialog, so a press on the dialog itself is on the backdrop.
  dialog.addEventListener("pointerdown", ({ target }) => {
    if (target === dialog) dialog.close();
  });
  // It goes outside the lab, which may be drawn again while the dialog is open.
  (owner.closest("article") ?? document.body).append(dialog);
  dialog.showModal();
  return (message: string) => render(message, dialog.querySelector("[role=status]") as HTMLElement);
}

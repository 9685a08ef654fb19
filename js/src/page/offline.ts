// Has the service worker copy the site, says when it is done, and offers each new version.

import { Workbox } from "workbox-window";
import { codePython, labPython } from "../runtime/python";
import { site, siteUrl } from "../runtime/site";
import { toast } from "../runtime/toast";
import { onEachPage } from "./theme";

// Time for a lab in sight to start loading Python, which must not share a slow network.
const QUIET_FOR = 1000;
const indicator = Object.assign(document.createElement("div"), { className: "tp-offline" });

function pageUsable() {
  const pythons = [labPython, codePython];
  return new Promise((resolve) => {
    const check = () =>
      document.readyState !== "complete" || pythons.some(({ state }) => state === "loading")
        ? setTimeout(check, QUIET_FOR)
        : resolve(null);
    setTimeout(check, QUIET_FOR);
  });
}

function offerUpdates(workbox: Workbox) {
  let wanted = false;
  const offer = (act: () => void) =>
    toast("A new version of this site is ready. Your work is kept.", { label: "Reload", act });
  workbox.addEventListener("waiting", () =>
    offer(() => {
      wanted = true;
      workbox.messageSkipWaiting();
    }),
  );
  // Another tab may have taken the update. This one still reloads only when asked.
  let ours = navigator.serviceWorker.controller?.scriptURL === siteUrl("service-worker.js");
  workbox.addEventListener("controlling", () => {
    if (wanted) location.reload();
    else if (ours) offer(() => location.reload());
    ours = true;
  });
  const check = () => document.hidden || !navigator.onLine || workbox.update().catch(() => {});
  document.addEventListener("visibilitychange", check);
  onEachPage(check);
}

async function keepCopy() {
  await pageUsable();
  const workbox = new Workbox(siteUrl("service-worker.js"));
  const registration = await workbox.register({ immediate: true });
  if (!registration) return;
  const show = () => {
    const saving = registration.installing ? "Saving for offline use…" : "";
    indicator.textContent = registration.active ? "✓ Works offline" : saving;
  };
  show();
  for (const event of ["activated", "redundant"] as const) workbox.addEventListener(event, show);
  if (site.mode === "hosted") offerUpdates(workbox);
}

if (site.mode !== "folder" && "serviceWorker" in navigator) {
  onEachPage(() => document.querySelector(".md-footer-meta__inner")?.append(indicator));
  // Where storage is blocked there can be no copy, and the site works as any other.
  keepCopy().catch(() => {});
}

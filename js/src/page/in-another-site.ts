// Adapts a page that is shown inside another site.

import { html } from "lit";
import { lms } from "../scorm/lms";
import { embeddedLab } from "./embed";
import { inFrame, ownTabLink } from "./frame";
import { onEachPage } from "./theme";
import { render } from "./translation";

function showNotice() {
  const notice = Object.assign(document.createElement("p"), { className: "tp-notice" });
  render(
    html`This page is inside another site, where your work may not be saved.
      ${ownTabLink()} before you start. Work that you do here may not appear there.`,
    notice,
  );
  document.querySelector("article")?.prepend(notice);
}

const { classList, dataset } = document.body;
classList.toggle("tp-in-frame", inFrame);
classList.toggle("tp-in-lms", !!lms);
// These two have no switch for dark colours, and the page around them is usually white.
if (embeddedLab || lms) dataset.mdColorScheme = "default";
// In a SCORM package the LMS keeps the work, and the package's own bar says so.
if (inFrame && !lms) onEachPage(showNotice);

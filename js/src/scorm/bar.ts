// The bar above the homework. It says what the LMS has, and what it does not have.

import { html, nothing } from "lit";
import type { Task } from "../homework/messages";
import type { Attempt } from "./attempt";
import type { Launch } from "./connection";
import type { Session } from "./session";

const STATUS_WORDS: Record<Session["status"], string> = {
  idle: "Only work in this window counts.",
  marking: "Marking… Keep this window open.",
  saving: "Saving…",
  saved: "Saved in your learning platform.",
  failed: "Not saved.",
};

export const button = (label: string, act: () => void) =>
  html`<button class="tp-button" @click=${act}>${label}</button>`;

export const notice = (text: string, action: unknown = nothing, tasks?: Task[]) =>
  html`<div class="tp-notice" role="alert">
    <div><p>${text}</p>${tasks && titles(tasks)}</div>${action}</div>`;

const titles = (tasks: Task[]) =>
  html`<ul>${tasks.map(({ title }) => html`<li><bdi>${title}</bdi></li>`)}</ul>`;

const tasksInWords = ({ length }: Task[]) => (length === 1 ? "1 task" : `${length} tasks`);

/** The summaries of the notices that the student has closed. */
const closed = new Set<string>();

/** A notice that shows only its summary until the student opens it. */
function folded(summary: string, explanation: string, tasks: Task[], redraw: () => void) {
  if (closed.has(summary)) return nothing;
  const close = () => {
    closed.add(summary);
    redraw();
  };
  return html`<div class="tp-notice"><details><summary>${summary}</summary>
    <p>${explanation}</p>${titles(tasks)}</details>${button("Close", close)}</div>`;
}

export function drawBar(
  launch: Launch,
  attempt: Attempt,
  session: Session,
  showTasks: () => void,
  redraw: () => void,
) {
  const score = Math.max(launch.score, session.score ?? 0);
  const { status, markingFailed, rejected, retry } = session;
  const notices = [];
  if (!launch.counts) {
    notices.push(notice("This is a preview or a review, so your score may not be recorded."));
  }
  if (status === "failed") {
    const text =
      "Your learning platform did not save your latest work. Check your connection, and that " +
      "you are still logged in.";
    notices.push(notice(text, button("Try again", retry)));
  } else if (markingFailed) {
    const text =
      "Your latest work could not be marked, so it is not in your score yet. Check your " +
      "connection, or close this homework and open it again.";
    notices.push(notice(text, button("Try again", retry)));
  } else if (rejected.length) {
    const text =
      "This work was marked again, and did not get its full mark. Try again, or solve it once more.";
    notices.push(notice(text, button("Try again", retry), rejected));
  }
  return html`<div class="tp-player-bar">
      <label>Score <output>${score}%</output></label>
      <span class="tp-player-status" role="status">${statusInWords(session)}</span>
      ${button("All tasks", showTasks)}
    </div>
    <div class="tp-player-notices">${notices}${drawTooLarge(attempt, session, redraw)}${drawMissing(attempt, redraw)}</div>`;
}

function statusInWords({ status, markingFailed, tooLarge }: Session) {
  if (status === "saved" && markingFailed) return "Not marked yet.";
  if (status === "saved" && tooLarge.length) return "Your score is saved.";
  return STATUS_WORDS[status];
}

function drawTooLarge({ hasCopy }: Attempt, { tooLarge }: Session, redraw: () => void) {
  if (!tooLarge.length) return nothing;
  const where = hasCopy
    ? "It is kept only in this browser, which may erase it."
    : "It will be gone when you close this window.";
  return folded(
    `Your work on ${tasksInWords(tooLarge)} is too large to save. Its marks still count.`,
    `Your learning platform has little room, so you will not see this work on another device. ${where} Copy anything that you want to keep.`,
    tooLarge,
    redraw,
  );
}

function drawMissing({ missing }: Attempt, redraw: () => void) {
  if (!missing.length) return nothing;
  return folded(
    `Your latest work on ${tasksInWords(missing)} may be in another browser. Its marks still count.`,
    "It was too large for your learning platform. The browser in which you did it may still have it. You do not need to repeat a task that is done.",
    missing,
    redraw,
  );
}

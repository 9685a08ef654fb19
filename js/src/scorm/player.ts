// The page that a SCORM package opens. It gets the student's work from the package, and only then
// opens the site in a frame. It stays while the student moves from page to page.

import "../styles/scorm-player.css";
import { homeworkIn } from "../homework/link";
import type { Task } from "../homework/messages";
import { addressOf, linkTo } from "../homework/tasks";
import { render } from "../page/translation";
import { siteUrl } from "../site";
import { Attempt } from "./attempt";
import { button, drawBar, notice } from "./bar";
import { Connection, type Launch, packageOrigin } from "./connection";
import { markingPython, markTasks } from "./marker";
import { Session } from "./session";
import { dropStaleCopy } from "./stale-copy";
import { readState, type State } from "./state";

const homework = homeworkIn(location.search);
const header = document.body.appendChild(document.createElement("header"));
let draw = () => {};

/** Says why the homework has not opened. */
const refuse = (text: string, action?: unknown) => void render(notice(text, action), header);

async function start() {
  const origin = packageOrigin(location.hash);
  if (!origin || parent === window) {
    return refuse("This page works only inside a learning platform. Open it from your course.");
  }
  if (await dropStaleCopy()) return location.reload();
  const connection = new Connection(parent, origin, () => draw());
  const [launch, tasks] = await Promise.all([connection.launch, fetchTasks().catch(() => {})]);
  if (!tasks) {
    const retry = button("Try again", () => location.reload());
    return refuse("The homework could not be loaded. Check your connection.", retry);
  }
  if (!tasks.length) {
    return refuse("The site no longer has this homework's tasks. Tell your teacher.");
  }
  const saved = launch.state ? await readState(launch.state) : undefined;
  const begin = (state?: State) => play(connection, launch, new Attempt(homework, tasks, state));
  if (saved === "newer") {
    refuse("Your work was saved by a newer version of this site. It is safe. Tell your teacher.");
  } else if (saved === "damaged") {
    refuse(
      "Your saved work could not be read. Close this homework and open it again. If that does " +
        "not help, you can start again. Your score will not go down.",
      button("Start again", () => begin()),
    );
  } else begin(saved);
}

/** Returns the homework's tasks, without any that the site does not have, as the marks page does. */
async function fetchTasks() {
  const response = await fetch(siteUrl("assets/tasks.json"), { cache: "no-cache" });
  const all: Task[] = await response.json();
  return homework.tasks.flatMap((id) => all.find((task) => task.id === id) ?? []);
}

function play(connection: Connection, launch: Launch, attempt: Attempt) {
  const frame = Object.assign(document.createElement("iframe"), { title: homework.title });
  /** The frame's window, unless a link has led to another site. */
  const page = () => frame.contentDocument?.defaultView;
  const isOpen = (task: Task) => addressOf(task).pathname === page()?.location.pathname;
  const showTasks = () => {
    frame.src = linkTo("homework/", homework);
  };
  const session = new Session(attempt, connection, markTasks, isOpen, () => draw());

  let total = attempt.total;
  draw = () => {
    render(drawBar(launch, attempt, session, showTasks, draw), header);
    // A new mark may change the page's list of tasks.
    if (total !== attempt.total) page()?.dispatchEvent(new StorageEvent("storage"));
    total = attempt.total;
  };
  window.treeplaneLms = {
    attempt: attempt.name,
    backing: attempt.backing(session.update),
    hasFullMark: (id) => attempt.hasFullMark(id),
  };
  addEventListener("beforeunload", (event) => {
    if (session.status === "marking" || session.status === "failed") event.preventDefault();
  });
  frame.onload = () => {
    // The theme changes the page without a new load, and reports that through `document$`.
    Object(page()).document$?.subscribe(session.update);
    session.update();
    if (session.score !== 100) void markingPython.start();
  };
  showTasks();
  document.body.append(frame);
  draw();
}

void start();

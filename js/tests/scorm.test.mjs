// What the player keeps and sends. tests/browser/test_scorm.py tries it with a package and an LMS.

import "./page-globals.mjs";
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { beforeEach, test } from "node:test";
import { Attempt } from "../src/scorm/attempt";
import { Connection, packageOrigin } from "../src/scorm/connection";
import { obstacle } from "../src/scorm/published";
import { Session } from "../src/scorm/session";
import { dropStaleCopy } from "../src/scorm/stale-copy";
import { readState, writeState } from "../src/scorm/state";
import { earlier } from "../src/storage/earlier";
import { Items } from "../src/storage/items";
import { CHALLENGE, EXERCISE, HOMEWORK, PRACTICE, QUESTION, TASKS } from "./homework.mjs";

const RELEASED_STATE =
  "1:eJxljsEKwjAQRP9lzoFSPYj5CT/AeIh2i6Fpq9lNLZR8mhe/zK14UtjD7DyYmQVehPqbwKLbznsYJJoCh3GA3RkwUQNbbwx6nzqGXXDPxKK8uvrYKjOgmdIlMFXNmM+R1CsGkVo5ZM09/vGTQdDST5of+EHJ/oRicZgorTPcWqGfj5lUK2hDYlHpUDsoil7oa7yeDqXovQG+SkmD";
/** Text that compression cannot make short enough. */
const LONG = createHash("shake256", { outputLength: 4000 }).digest("hex");
const ANSWER = { first: "1", latest: "½" };

function useCleanBrowser() {
  const kept = new Map();
  globalThis.localStorage = { getItem: (key) => kept.get(key), setItem: kept.set.bind(kept) };
}
beforeEach(useCleanBrowser);

/** Opens the homework with the LMS's `state`. By default, all work earns a full mark. */
async function visit(state, { mark = () => 1, isOpen = () => false } = {}) {
  const attempt = new Attempt(HOMEWORK, TASKS, state ? await readState(state) : undefined);
  const saves = [];
  const marked = [];
  const connection = { status: "saved", save: (save) => saves.push(save) };
  const markTasks = async (_, tasks) => {
    marked.push(...tasks);
    return new Map(await Promise.all(tasks.map(async (task) => [task.id, await mark(task)])));
  };
  const changes = new EventTarget();
  const onChange = () => changes.dispatchEvent(new Event("change"));
  const session = new Session(attempt, connection, markTasks, isOpen, onChange);
  const until = async (holds) => {
    while (!holds()) await new Promise((next) => changes.addEventListener("change", next));
    return saves.at(-1);
  };
  const settled = () => until(() => session.status === "saved");
  session.update();
  await settled();
  const items = new Items(attempt.backing(session.update));
  return { attempt, session, items, saves, marked, until, settled };
}

const pass = (items, text) => items.set("edit", `${EXERCISE.id}/passed`, { text, original: "" });
const seedOf = (items) => items.entries("homework")[0][1].seed;

test("opening a homework writes nothing to the LMS, and leaves no copy", async () => {
  const { saves, attempt } = await visit();
  assert.deepEqual([saves, attempt.hasCopy], [[], false]);
});

test("a state of version 1 opens whole", async () => {
  const { items, attempt, session } = await visit(RELEASED_STATE);
  assert.deepEqual(items.get("answer", QUESTION.id), ANSWER);
  assert.deepEqual([seedOf(items), attempt.missing, session.score], [12, [EXERCISE], 50]);
});

test("work is saved before it is marked, and comes back in another browser", async () => {
  const { items, saves, settled } = await visit("", { mark: () => 1 / 3 });
  const part = `${PRACTICE.id}/${seedOf(items)}/a`;
  items.set("answer", part, ANSWER);
  items.set("evidence", part, { answer: "½" });
  items.set("edit", "labs/scratchpad.md#1", { text: "not homework", original: "" });
  const { state } = await settled();
  assert.deepEqual(
    saves.map(({ score }) => score),
    [null, 8.33],
  );
  useCleanBrowser();
  const later = await visit(state);
  assert.equal(seedOf(later.items), seedOf(items));
  assert.deepEqual(later.items.entries("answer"), [[part, ANSWER]]);
  assert.deepEqual(later.items.entries("evidence"), [[part, { answer: "½" }]]);
  assert.deepEqual(later.items.entries("edit"), []);
});

test("work that does not fit keeps its mark everywhere, and its text in its own browser", async () => {
  const { items, session, settled } = await visit();
  pass(items, LONG);
  items.set("answer", QUESTION.id, ANSWER);
  const { state, score } = await settled();
  assert.ok(state.length <= 4096);
  assert.deepEqual([score, session.tooLarge], [50, [EXERCISE]]);

  const here = await visit(state);
  assert.equal(here.items.entries("edit")[0][1].text, LONG);
  assert.deepEqual(here.attempt.missing, []);
  const anotherStudent = await visit("");
  assert.deepEqual([anotherStudent.items.entries("edit"), anotherStudent.saves], [[], []]);

  useCleanBrowser();
  const elsewhere = await visit(state);
  elsewhere.items.set("evidence", CHALLENGE.id, { depth: "9" });
  const latest = await elsewhere.settled();
  useCleanBrowser();
  const third = await visit(latest.state);
  assert.deepEqual([third.attempt.missing, third.session.score], [[EXERCISE], 75]);
  assert.deepEqual(third.items.get("answer", QUESTION.id), ANSWER);
});

/** One student's visits in two browsers. Each visit types `text`, if it is given. */
function twoBrowsers() {
  let state = "";
  return [0, 1].map(() => {
    useCleanBrowser();
    const browser = localStorage;
    return async (text) => {
      globalThis.localStorage = browser;
      const { attempt, session, items, saves, settled } = await visit(state);
      if (text) items.set("edit", EXERCISE.id, { text, original: "" });
      await settled();
      ({ state } = saves.at(-1));
      return {
        code: items.get("edit", EXERCISE.id)?.text,
        shelved: earlier(items, "edit", EXERCISE.id).map((edit) => edit.text),
        notices: [
          session.tooLarge.length && "too large",
          attempt.missing.length && "missing",
        ].filter(Boolean),
      };
    };
  });
}

test("an older draft is called missing work, and does not replace work that did not fit", async () => {
  for (const draft of ["a draft", `a long draft ${LONG}`]) {
    const [school, home] = twoBrowsers();
    await school(draft);
    await home(LONG);
    const older = { code: draft, shelved: [], notices: ["missing"] };
    assert.deepEqual([await school(), await school()], [older, older]);
    assert.deepEqual(await home(), { code: LONG, shelved: [], notices: ["too large"] });
  }
});

test("code that did not fit becomes earlier work when another browser's code replaces it", async () => {
  const [school, home] = twoBrowsers();
  await home(LONG);
  await school("a new start");
  const replaced = { code: "a new start", shelved: [LONG], notices: [] };
  assert.deepEqual([await home(), await home()], [replaced, replaced]);
});

test("a state with no checksums does not call work missing in the browser that has it", async () => {
  const { items, settled } = await visit();
  pass(items, LONG);
  const { checksums, ...saved } = await readState((await settled()).state);
  const { text } = await writeState({ ...saved, revision: saved.revision + 1 }, new Map());
  const { attempt, session } = await visit(text);
  assert.deepEqual([attempt.missing, session.tooLarge], [[], [EXERCISE]]);
});

test("the LMS's code becomes earlier work when a browser's later copy replaces it", async () => {
  const type = ({ items, settled }, text) => {
    items.set("edit", EXERCISE.id, { text, original: "" });
    return settled();
  };
  const home = await visit();
  const { state } = await type(home, "saved");
  for (const text of ["not", "received", "by", "the", "LMS"]) await type(home, text);
  const { localStorage: homeBrowser } = globalThis;
  useCleanBrowser();
  const fromSchool = await type(await visit(state), "from school");
  globalThis.localStorage = homeBrowser;
  const { items } = await visit(fromSchool.state);
  assert.equal(items.get("edit", EXERCISE.id).text, "LMS");
  assert.deepEqual(earlier(items, "edit", EXERCISE.id)[0]?.text, "from school");
});

test("no state is longer than 4,096 characters", async () => {
  const base = { attempt: "a", revision: 1, seed: 1, marks: {}, leftOut: [] };
  const lengths = [];
  for (let size = 4900; size < 5700; size += 15) {
    const { text } = await writeState(base, new Map([["x", { x: LONG.slice(0, size) }]]));
    lengths.push(text.length);
  }
  assert.ok(Math.max(...lengths) <= 4096 && Math.max(...lengths) > 4060);
  assert.equal((await writeState({ ...base, marks: { [LONG]: 1 } }, new Map())).text, null);
});

test("the newer of the LMS's state and the browser's copy is used", async () => {
  const { items, settled } = await visit();
  items.set("answer", QUESTION.id, ANSWER);
  const { state } = await settled();
  items.set("answer", QUESTION.id, { ...ANSWER, latest: "never reached the LMS" });
  await settled();
  const again = await visit(state);
  assert.equal(again.items.get("answer", QUESTION.id).latest, "never reached the LMS");

  const { localStorage: first } = globalThis;
  useCleanBrowser();
  const elsewhere = await visit(again.saves.at(-1).state);
  elsewhere.items.set("answer", QUESTION.id, { ...ANSWER, latest: "newest" });
  const latest = await elsewhere.settled();
  globalThis.localStorage = first;
  assert.equal((await visit(latest.state)).items.get("answer", QUESTION.id).latest, "newest");
});

test("moving between pages does not make a browser's copy newer than later work", async () => {
  const { items, session, settled } = await visit();
  items.set("answer", QUESTION.id, ANSWER);
  const { state } = await settled();
  for (let page = 0; page < 10; page++) {
    items.set("edit", "labs/scratchpad.md#1", { text: `page ${page}`, original: "" });
    session.update();
    await settled();
  }

  const { localStorage: first } = globalThis;
  useCleanBrowser();
  const elsewhere = await visit(state);
  elsewhere.items.set("answer", QUESTION.id, { ...ANSWER, latest: "newest" });
  const latest = await elsewhere.settled();
  globalThis.localStorage = first;
  const again = await visit(latest.state);
  assert.equal(again.items.get("answer", QUESTION.id).latest, "newest");
  assert.equal(again.items.get("edit", "labs/scratchpad.md#1").text, "page 9");
});

test("work that another device's save replaced returns at the next visit", async () => {
  const here = await visit(RELEASED_STATE);
  here.items.set("evidence", CHALLENGE.id, { depth: "9" });
  assert.equal((await here.settled()).score, 75);
  const again = await visit(RELEASED_STATE);
  assert.deepEqual(again.items.get("evidence", CHALLENGE.id), { depth: "9" });
  assert.equal(again.saves.at(-1).score, 75);
});

test("a state that is cut short, or is of a later version, is not read", async () => {
  for (const text of [RELEASED_STATE.slice(0, -4), "1:", "undefined", "{}"]) {
    assert.equal(await readState(text), "damaged");
  }
  assert.equal(await readState(`2${RELEASED_STATE.slice(1)}`), "newer");
});

test("when marking fails, the work is still saved, and marking can be tried again", async () => {
  let isOnline = false;
  const mark = () => (isOnline ? 1 : Promise.reject(new Error("Python could not be loaded.")));
  const { items, session, settled } = await visit("", { mark });
  items.set("answer", QUESTION.id, ANSWER);
  const { state, score } = await settled();
  assert.deepEqual([!!state, score, session.markingFailed], [true, null, true]);
  isOnline = true;
  session.retry();
  assert.equal((await settled()).score, 25);
});

test("a student is told of work that is ticked but earns no mark", async () => {
  let mark = 0;
  const { items, session, settled } = await visit("", { mark: () => mark });
  pass(items, "too slow on a busy phone");
  items.set("answer", QUESTION.id, ANSWER);
  await settled();
  assert.deepEqual(session.rejected, [EXERCISE]);
  mark = 1;
  session.retry();
  assert.deepEqual([(await settled()).score, session.rejected], [50, []]);
});

test("unchecked code is run after its page is left, and cannot delay another mark", async () => {
  let isOnItsPage = true;
  const mark = (task) => (task === EXERCISE ? new Promise(() => {}) : 1);
  const { items, marked, settled, until, saves } = await visit("", {
    mark,
    isOpen: () => isOnItsPage,
  });
  items.set("edit", EXERCISE.id, { text: "while True: pass", original: "" });
  await settled();
  assert.deepEqual(marked, []);
  isOnItsPage = false;
  items.set("answer", QUESTION.id, ANSWER);
  await until(() => saves.at(-1).score === 25);
  assert.deepEqual(marked, [QUESTION, EXERCISE]);
});

test("the player speaks protocol 1, and hears only its package's window and origin", async () => {
  const origin = packageOrigin("#protocol=1&lms=https%3A%2F%2Flms.example");
  const format = "treeplane-scorm";
  const sent = [];
  const peer = { postMessage: (...call) => sent.push(call) };
  let receive;
  globalThis.addEventListener = (_, listener) => (receive = listener);
  const connection = new Connection(peer, origin, () => {});
  const launch = (state) => ({ format, type: "launch", state, score: 0, counts: true });
  receive({ source: {}, origin, data: launch("from another window") });
  receive({ source: peer, origin: "https://other.example", data: launch("from another origin") });
  receive({ source: peer, origin, data: null });
  receive({ source: peer, origin, data: launch("from the package") });
  assert.equal((await connection.launch).state, "from the package");

  connection.save({ state: "a", score: null });
  connection.save({ state: "b", score: 50 });
  receive({ source: peer, origin, data: { format, type: "saved", id: 1, ok: true } });
  assert.equal(connection.status, "saving");
  receive({ source: peer, origin, data: { format, type: "saved", id: 2, ok: true } });
  assert.equal(connection.status, "saved");
  assert.deepEqual(sent, [
    [{ format, type: "ready" }, "https://lms.example"],
    [{ format, type: "save", id: 1, state: "a", score: null }, "https://lms.example"],
    [{ format, type: "save", id: 2, state: "b", score: 50 }, "https://lms.example"],
  ]);
  for (const query of ["", "protocol=1&lms=*", "protocol=1&lms=null", `protocol=2&lms=${origin}`]) {
    assert.equal(packageOrigin(`#${query}`), undefined);
  }
});

test("a teacher is told if students could not open the package", () => {
  const about = (address, mode = "hosted") => obstacle(mode, new URL(address));
  assert.equal(about("https://localhost.example/course/"), "");
  assert.match(about("file:///course/", "folder"), /Publish this site/);
  assert.match(about("http://127.0.0.1:8000/", "live"), /Publish this site/);
  for (const host of ["localhost:8000", "127.0.0.1", "[::1]"]) {
    assert.match(about(`http://${host}/`), /your own computer/);
  }
  assert.match(about("http://school.example/"), /https/);
});

test("an offline copy is dropped only if the host has other tasks", async () => {
  let hostTasks = "old";
  const copy = { scope: location.href, unregister: async () => true };
  navigator.serviceWorker = { controller: {}, getRegistration: async () => copy };
  globalThis.fetch = async (url) =>
    new Response(url.endsWith("json?from-host") ? hostTasks : "old");
  assert.equal(await dropStaleCopy(), false);
  hostTasks = "new";
  assert.equal(await dropStaleCopy(), true);
});

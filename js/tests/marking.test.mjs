// The page's side of marking, with scripted workers and a clock that the tests move.

import "./page-globals.mjs";
import assert from "node:assert/strict";
import { afterEach, beforeEach, mock, test } from "node:test";
import { checkClass } from "../src/homework/check-class";
import { markAnswers } from "../src/homework/mark-answers";
import { LoadFailed, Python } from "../src/python/python";
import { site } from "../src/site";

globalThis.window = globalThis;
beforeEach(() => mock.timers.enable({ apis: ["setTimeout"] }));
afterEach(() => mock.timers.reset());

const spend = (seconds) => mock.timers.tick(seconds * 1000);

/**
 * Returns a sandbox whose workers answer each call with `act(request, send)`. Its `workers` lists
 * the requests that each worker got. The first `failedStarts` workers do not start.
 */
function sandboxOf(act, failedStarts = 0) {
  const workers = [];
  const launch = async ({ receive }) => {
    const requests = [];
    workers.push(requests);
    const send = (type, value = null) => receive({ type, text: JSON.stringify(value) });
    setImmediate(() => send(workers.length > failedStarts ? "result" : "fatal"));
    return {
      postMessage({ request }) {
        requests.push(JSON.parse(request));
        setImmediate(() => act(JSON.parse(request), send));
      },
    };
  };
  return Object.assign(launch, { workers });
}

/** Imitates check_student. Each source is a word that says what the code does. */
function runCode({ submissions }, send) {
  for (const { task, source } of submissions) {
    const verdict = { task: task.id, passed: source !== "wrong" };
    if (source === "slow") spend(29);
    if (source === "hang") return spend(30);
    if (source === "crash") return send("fatal");
    if (source === "import") return send("emit", { kind: "needs", imports: ["pandas"] });
    if (source === "silent") break;
    if (source === "chatter") {
      for (let turn = 0; turn < 4; turn++) {
        send("emit", { task: "another", passed: true });
        spend(10);
      }
    }
    if (source === "excuse") verdict.unchecked = true;
    if (source === "garbage") {
      Object.assign(verdict, { passed: "yes", remark: "x".repeat(9000), mistake: {} });
    }
    send("emit", verdict);
    if (source === "spoil") break;
  }
  send("result");
}

/** Checks students, each given as a list of sources. Returns their verdicts in the same order. */
async function check(sandboxes, students, signal = new AbortController().signal) {
  const code = students.map((sources, file) => ({
    file,
    submissions: sources.map((source, index) => ({ task: { id: `task ${index}` }, source })),
  }));
  const onStudent = mock.fn();
  const results = await checkClass(code, { sandboxes, files: {}, signal, onStudent });
  assert.equal(onStudent.mock.callCount(), students.length);
  results.sort((one, other) => one.file - other.file);
  return results.map(({ verdicts }) => verdicts.sort((a, b) => a.task.localeCompare(b.task)));
}

const passes = (verdicts) => verdicts.map(({ passed }) => passed);
const sourcesSeen = ({ workers }) =>
  workers.map((calls) => calls.map((call) => call.submissions.map(({ source }) => source)));

test("each student's code takes one call, in a Python of its own", async () => {
  const sandbox = sandboxOf(runCode);
  const students = [["right", "wrong", "right"], ["wrong"]];
  const results = await check([sandbox], students);
  assert.deepEqual(results.map(passes), [[true, false, true], [false]]);
  assert.deepEqual(sourcesSeen(sandbox), [[students[0]], [students[1]]]);
});

test("each exercise has the whole time limit", async () => {
  const [verdicts] = await check([sandboxOf(runCode)], [["slow", "slow", "slow"]]);
  assert.deepEqual(passes(verdicts), [true, true, true]);
});

for (const [source, remark] of [
  ["hang", "Stopped after 30 seconds."],
  ["chatter", "Stopped after 30 seconds."],
  ["crash", "The code made Python itself stop."],
  ["silent", "The code made Python itself stop."],
]) {
  test(`"${source}" code costs only its own mark`, async () => {
    const [verdicts] = await check([sandboxOf(runCode)], [["right", source, "right"]]);
    assert.deepEqual(passes(verdicts), [true, false, true]);
    assert.equal(verdicts[1].remark, remark);
  });
}

test("code is unchecked only if its libraries could not be downloaded", async (context) => {
  site.libraries = { imports: ["pandas"], list: "libraries.json" };
  context.after(() => delete site.libraries);
  const fetch = context.mock.method(globalThis, "fetch", () => Promise.reject(new TypeError()));
  const [verdicts] = await check([sandboxOf(runCode)], [["import", "crash", "excuse"]]);
  assert.ok(fetch.mock.callCount());
  assert.deepEqual(
    verdicts.map(({ unchecked }) => !!unchecked),
    [true, false, false],
  );
});

test("after code has spoiled its Python, the other exercises get a new one", async () => {
  const sandbox = sandboxOf(runCode);
  const [verdicts] = await check([sandbox], [["spoil", "right"]]);
  assert.deepEqual(passes(verdicts), [true, true]);
  assert.deepEqual(sourcesSeen(sandbox), [[["spoil", "right"]], [["right"]]]);
});

test("a verdict of the wrong shape earns nothing, and is cut short", async () => {
  const [[{ passed, remark, mistake }]] = await check([sandboxOf(runCode)], [["garbage"]]);
  assert.deepEqual([passed, remark.length, mistake], [false, 2000, ""]);
});

test("code that crashed beside another student's is run again, alone", async () => {
  let hasCrashed = false;
  const crashOnce = (request, send) => {
    if (hasCrashed || request.submissions[0].source !== "unlucky") return runCode(request, send);
    hasCrashed = true;
    send("fatal");
  };
  const sandboxes = [sandboxOf(crashOnce), sandboxOf(crashOnce)];
  const results = await check(sandboxes, [["unlucky", "wrong"], ["crash"], ["right"]]);
  assert.deepEqual(results.map(passes), [[true, false], [false], [true]]);
});

test("a Python that does not start is tried once more, and never costs a mark", async () => {
  assert.deepEqual((await check([sandboxOf(runCode, 1)], [["right"]])).map(passes), [[true]]);
  await assert.rejects(check([sandboxOf(runCode, 2)], [["right"]]), LoadFailed);
});

test("Stop ends the running code, and starts no more", async () => {
  const stopping = new AbortController();
  const sandbox = sandboxOf(() => stopping.abort());
  await assert.rejects(check([sandbox], [["right", "right"], ["right"]], stopping.signal));
  assert.equal(sandbox.workers.length, 1);
});

/** Marks files whose names say what their answer does. The reply is the list of failures. */
function markFiles(...files) {
  const sandbox = sandboxOf(({ failures }, send) => {
    for (const file of files) {
      if (failures.some((failure) => failure.file === file)) continue;
      send("emit", { file, task: "task" });
      if (file === "slow") spend(59);
      if (file === "hang") return spend(60);
      if (file === "crash") return send("fatal", "No memory");
      if (file === "offline") return send("error", "ImportError");
    }
    send("result", failures);
  });
  return markAnswers(new Python(sandbox), {}, {}, () => {});
}

test("each answer has the whole time limit, and only one that fails is given up", async () => {
  assert.deepEqual(await markFiles("slow", "hang", "slow", "slow", "crash", "right"), [
    { file: "hang", task: "task", reason: "Stopped after 60 seconds." },
    { file: "crash", task: "task", reason: '"No memory"' },
  ]);
});

test("an error that is no student's fault stops the marking", async () => {
  await assert.rejects(markFiles("right", "offline"), /ImportError/);
});

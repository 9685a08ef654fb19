// Checks all of one student's code. That takes one run in the sandbox, unless the run is cut short.

import type { Launcher } from "../python/launch";
import { LoadFailed, NotFetched, Python, TooSlow } from "../python/python";
import { site } from "../site";
import type { Submission, Verdict } from "./messages";

const SECONDS = 30; // for each exercise. Check allows the same, so what passed there passes here.
const LONGEST_REMARK = 2000;
const NO_LIBRARIES = "The libraries that it imports could not be loaded. Mark the file again.";
const CRASHED = "The code made Python itself stop.";

export interface Checking {
  sandbox: Launcher;
  /** The files that the exercises are given, by path. */
  files: Record<string, Uint8Array>;
  signal: AbortSignal;
}

/**
 * Returns a verdict on each submission. One that hangs or crashes costs only its own mark, because
 * the rest are then checked in a new Python.
 */
export async function checkStudent(submissions: Submission[], checking: Checking) {
  const { sandbox, files, signal } = checking;
  // No student gets a Python that has run another student's code.
  const python = new Python(sandbox);
  const end = () => python.end();
  signal.addEventListener("abort", end);
  const verdicts: Verdict[] = [];

  // Each exercise gets one verdict, in order. So the code cannot gain time by sending more.
  const emit = (message: unknown) => {
    const next = submissions[verdicts.length];
    if (!next || Object(message).task !== next.task.id) return;
    verdicts.push(readVerdict(next.task.id, message));
    python.restartTimeLimit();
  };

  let hasFailedToStart = false;
  try {
    while (verdicts.length < submissions.length) {
      signal.throwIfAborted();
      const before = verdicts.length;
      const request = {
        submissions: submissions.slice(before),
        libraries: site.libraries?.imports ?? [],
      };
      try {
        const options = { files, emit, seconds: SECONDS };
        await python.call("treeplane.homework.code.check_student", request, options);
        if (verdicts.length === before) throw new Error("The run ended without a verdict.");
      } catch (error) {
        signal.throwIfAborted();
        if (error instanceof LoadFailed) {
          // Another student's code may cause one failure to start. After two, marking gives up.
          if (hasFailedToStart) throw error;
          hasFailedToStart = true;
          continue;
        }
        const running = submissions[verdicts.length];
        if (running) verdicts.push(interrupted(running.task.id, error));
      }
      hasFailedToStart = false;
      python.end();
    }
  } finally {
    signal.removeEventListener("abort", end);
    end();
  }
  return verdicts;
}

/** The student's code can send anything, so only short text and booleans are taken from it. */
function readVerdict(task: string, message: unknown): Verdict {
  const { passed, remark, mistake, interrupted } = Object(message);
  const short = (text: unknown) => (typeof text === "string" ? text.slice(0, LONGEST_REMARK) : "");
  return {
    task,
    passed: passed === true,
    remark: short(remark),
    mistake: short(mistake),
    interrupted: interrupted === true,
  };
}

function interrupted(task: string, error: unknown): Verdict {
  const unchecked = error instanceof NotFetched;
  let reason = CRASHED;
  if (error instanceof TooSlow) reason = error.message;
  if (unchecked) reason = NO_LIBRARIES;
  return { task, passed: false, remark: reason, mistake: reason, interrupted: true, unchecked };
}

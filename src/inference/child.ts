/** The process behind a `ChildRunner`. It lives as long as the channel to its host. */
import { messageOf } from "../errors.js";
import type { Answer, Question } from "./child-runner.js";
import type { UsedDevice } from "./tasks.js";
import { ThreadRunner } from "./threads.js";

const [device, workers] = process.argv.slice(2);
const runner = new ThreadRunner(device as UsedDevice, Number(workers));
const answer = (message: Answer): void => void process.send!(message, undefined, undefined, () => {});

process.on("message", ({ id, batch }: Question) => {
  runner.run(batch).then(
    (reply) => answer({ id, reply }),
    (error: unknown) => answer({ id, error: messageOf(error) }),
  );
});
process.on("disconnect", () => process.exit());
// A terminal or a service manager signals the whole group, and the host may want to finish its work first.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => {});

import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { createServer, type AddressInfo } from "node:net";
import { tmpdir } from "node:os";

/** A Redis server of our own on a free port. It saves nothing, so it starts again empty. */
export class OwnRedis {
  readonly url: string;
  process!: ChildProcess;

  private constructor(private readonly port: number) {
    this.url = `redis://127.0.0.1:${port}`;
  }

  static async start(): Promise<OwnRedis> {
    const probe = createServer().listen(0, "127.0.0.1");
    await once(probe, "listening");
    const redis = new OwnRedis((probe.address() as AddressInfo).port);
    await once(probe.close(), "close");
    await redis.restart();
    return redis;
  }

  restart(): Promise<void> {
    const args = ["--bind", "127.0.0.1", "--port", `${this.port}`, "--save", ""];
    const server = (this.process = spawn("redis-server", args, { cwd: tmpdir() }));
    let log = "";
    return new Promise((resolve, reject) => {
      server.stdout.on("data", (chunk: Buffer) => (log += chunk.toString()).includes("Ready to accept") && resolve());
      server.on("error", reject).on("exit", () => reject(new Error(`Redis did not start: ${log}`)));
    });
  }

  kill(): Promise<void> {
    return killed(this.process);
  }
}

export function hasEnded({ exitCode, signalCode }: ChildProcess): boolean {
  return exitCode !== null || signalCode !== null;
}

export async function killed(child: ChildProcess): Promise<void> {
  if (hasEnded(child)) return;
  child.kill("SIGKILL");
  await once(child, "exit");
}

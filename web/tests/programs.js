// The two programs that the tests and the benchmark run: narabe and Chromium.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const EXE = process.platform === "win32" ? ".exe" : "";

const NARABE =
  process.env.NARABE_BIN ??
  fileURLToPath(new URL(`../../target/debug/narabe${EXE}`, import.meta.url));

export const PBRAIN = join(dirname(NARABE), `pbrain-narabe${EXE}`);

function findChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome", "chrome"];
  const folders = (process.env.PATH ?? "").split(delimiter);
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name + EXE)));
  const found = process.env.CHROMIUM ?? paths.find((path) => existsSync(path));
  if (!found) throw new Error("Chromium is not on PATH: install it, or set CHROMIUM to its path");
  return found;
}

export const launchOptions = {
  executablePath: findChromium(),
  args: [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ],
};

/** `narabe serve`, with a folder of saved games of its own. */
export class Server {
  home = mkdtempSync(join(tmpdir(), "narabe-web-"));
  env = { ...process.env, NARABE_HOME: this.home };
  url = "";
  /** @type {import("node:child_process").ChildProcess | undefined} */
  process;

  /**
   * Starts it, on the port that it had if it has run before.
   * @param {string[]} flags
   */
  async start(...flags) {
    const port = this.url ? new URL(this.url).port : "0";
    const child = spawn(NARABE, ["serve", "--no-open", "--port", port, ...flags], {
      env: this.env,
    });
    this.process = child;
    let complaint = "";
    child.stderr.on("data", (data) => (complaint += data));
    this.url = await new Promise((resolve, reject) => {
      createInterface(child.stdout).once("line", resolve);
      child.once("error", reject).once("close", () => reject(new Error(complaint)));
    });
    return this;
  }

  /** Ends it without warning. */
  async kill() {
    if (this.process?.kill("SIGKILL")) await once(this.process, "close");
    this.process = undefined;
  }

  /** @param {string[]} words A command of narabe's, run on the same saved games. */
  run(...words) {
    return execFileSync(NARABE, words, { env: this.env, encoding: "utf8", stdio: "pipe" });
  }

  /** @param {string} moves Played by two people in the terminal, with the same saved games. */
  playInTerminal(moves) {
    const input = `${moves.replaceAll(" ", "\n")}\n`;
    execFileSync(NARABE, ["play", "--plain", "--opponent", "human"], { env: this.env, input });
  }

  /** Puts a file in the place of a folder, and returns a function that undoes that. */
  breakDisk(name = "games") {
    const folder = join(this.home, name);
    mkdirSync(folder, { recursive: true });
    renameSync(folder, `${folder}-aside`);
    writeFileSync(folder, "");
    return () => {
      rmSync(folder);
      renameSync(`${folder}-aside`, folder);
    };
  }

  async dispose() {
    await this.kill();
    rmSync(this.home, { recursive: true, force: true });
  }
}

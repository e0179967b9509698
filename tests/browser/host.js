// A static host: nginx, with one folder of sites under two paths. Under `/whole/` it ignores ranges.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";

export class Host {
  #process = null;

  /** @param {string} folder gets the sites, and nginx's own files */
  constructor(folder) {
    this.folder = folder;
    this.sites = join(folder, "sites");
    mkdirSync(this.sites, { recursive: true });
    process.on("exit", () => this.#process?.kill());
  }

  /** After a stop it starts again at the same address. */
  async start() {
    this.url ??= `http://127.0.0.1:${await freePort()}/`;
    const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((use) => `${use}_temp_path ${use};`);
    writeFileSync(
      join(this.folder, "nginx.conf"),
      `daemon off; master_process off; pid nginx.pid; events {}
       http {
         access_log off;
         ${temporary.join(" ")}
         types { text/html html; text/javascript js; text/css css; image/svg+xml svg; }
         server {
           listen ${new URL(this.url).host};
           location /some/path/ { alias ${this.sites}/; }
           location /whole/ { alias ${this.sites}/; max_ranges 0; }
         }
       }`,
    );
    this.#process = spawn("nginx", ["-p", this.folder, "-c", "nginx.conf", "-e", "errors.log"], { stdio: "inherit" });
    while (!(await fetch(this.url).catch(() => null))) {
      if (this.#process.exitCode !== null) throw new Error("nginx does not start");
      await setTimeout(20);
    }
  }

  async stop() {
    this.#process.kill();
    await once(this.#process, "exit");
  }
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer, type RequestListener, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";
import { InputError } from "../../core/errors.js";
import { check, wholeNumber } from "../../core/settings.js";
import { note, print } from "../../node/output.js";

const LOOPBACK = "127.0.0.1";
/** The same from day to day, so that saved links keep working. */
const USUAL_PORT = 2048;
/** The build puts this code in dist/chunks. */
const SITE = new URL("../playground/", import.meta.url);
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".txt": "text/plain",
};

/** A request picks from the files read here, and so never becomes a path. */
function site(): RequestListener {
  const files = new Map(readdirSync(SITE).map((name) => [name, readFileSync(new URL(name, SITE))]));
  return ({ method, url = "" }, response) => {
    const name = url.split("?")[0].slice(1) || "index.html";
    const content = files.get(name);
    if (method !== "GET" && method !== "HEAD")
      response.writeHead(405, { allow: "GET, HEAD" }).end();
    else if (!content) response.writeHead(404, { "content-type": "text/plain" }).end("Not found\n");
    else
      response
        .writeHead(200, { "content-type": `${TYPES[extname(name)]}; charset=utf-8` })
        .end(content);
  };
}

async function listen(server: Server, port: number): Promise<void> {
  try {
    await once(server.listen(port, LOOPBACK), "listening");
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const reason = code === "EADDRINUSE" ? "it is in use" : code;
    throw new InputError(`cannot listen on port ${port}: ${reason}`);
  }
}

export async function serve(flags: { port?: string }): Promise<void> {
  const server = createServer(site());
  if (flags.port === undefined) await listen(server, USUAL_PORT).catch(() => listen(server, 0));
  else await listen(server, check("the port", wholeNumber(0, 65_535), flags.port));
  print(`http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`);
  note("The playground is at that address. Ctrl-C stops it.");
}

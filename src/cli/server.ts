// A server for one person on this machine. It answers from a table, and never turns an address into a file name.
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";
import { CaromError } from "../index.ts";
import { messageOf } from "../lab/errors.ts";
import { reasonOf } from "./files.ts";

export type Routes = ReadonlyMap<string, () => string | Uint8Array | Promise<string | Uint8Array>>;

const LOOPBACK = "127.0.0.1";
const POLL_MS = 250;
const TYPES: Record<string, string> = {
  "": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".txt": "text/plain",
};
const HEADERS = {
  "cache-control": "no-store",
  "x-content-type-options": "nosniff",
  "cross-origin-resource-policy": "same-origin",
};

/** A site whose name has been pointed at this machine still sends that name, and is refused by it. */
const isLocal = ({ headers }: IncomingMessage) => /^(127\.0\.0\.1|localhost)(:\d+)?$/i.test(headers.host ?? "");

export class PlayServer {
  private readonly routes: Routes;
  private news = "";
  private readonly http = createServer((request, response) => void this.answer(request, response));

  constructor(routes: Routes) {
    this.routes = routes;
  }

  /** Returns the address. With `orAny`, a port that is taken gives way to a free one. */
  async listen(port: number, orAny: boolean): Promise<string> {
    try {
      await once(this.http.listen(port, LOOPBACK), "listening");
    } catch (error) {
      if (orAny) return this.listen(0, false);
      throw new CaromError(`--port: cannot listen on ${port}: ${reasonOf(error)}`);
    }
    return `http://${LOOPBACK}:${(this.http.address() as AddressInfo).port}/`;
  }

  /** Tells every open page, and any that opens later. */
  announce(news: object): void {
    this.news = `data: ${JSON.stringify(news)}\n\n`;
  }

  private async answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const head = (status: number, type: string) =>
      response.writeHead(status, { ...HEADERS, "content-type": `${type}; charset=utf-8` });
    const refuse = (status: number, text: string) => void head(status, "text/plain").end(text);
    const [path] = (request.url ?? "").split("?");
    const route = this.routes.get(path);
    if (!isLocal(request)) return refuse(403, "Only 127.0.0.1 and localhost are served.");
    if (request.method !== "GET" && request.method !== "HEAD") return refuse(405, "Only GET and HEAD are served.");
    if (path === "/news") {
      // A browser opens only six connections to a server, so no tab may keep one. Each asks again by itself.
      head(200, "text/event-stream").end(`retry: ${POLL_MS}\n${this.news}`);
      return;
    }
    if (!route) return refuse(404, "Not found.");
    try {
      const body = await route();
      head(200, TYPES[extname(path)] ?? "application/octet-stream").end(body);
    } catch (error) {
      refuse(500, messageOf(error));
    }
  }
}

// The connection to the GM's laptop. A locked phone's socket can die with no error, so silence counts as a drop.

/** @import { Message } from "./types.js" */

const PING_MS = 2000;
const SILENT_MS = 5000;
const RETRY_MS = 700;

export class Link {
  /** @param {(message: Message) => void} hear @param {(live: boolean) => void} tell */
  constructor(hear, tell) {
    this.hear = hear;
    this.tell = tell;
    /** @type {WebSocket | null} */
    this.socket = null;
    this.lastHeard = 0;
    this.retry = 0;
    this.stopped = false;
    window.setInterval(() => this.beat(), PING_MS);
    document.addEventListener("visibilitychange", () => this.wake());
    window.addEventListener("pageshow", (event) => event.persisted && this.wake());
    window.addEventListener("online", () => this.wake());
    this.connect();
  }

  wake() {
    if (document.visibilityState === "visible") this.connect();
  }

  connect() {
    this.hangUp();
    if (this.stopped) return;
    const socket = new WebSocket(`ws://${location.host}${location.pathname}socket`);
    this.socket = socket;
    this.lastHeard = Date.now();
    socket.onmessage = (event) => {
      this.lastHeard = Date.now();
      if (event.data === "pong") return;
      this.hear(JSON.parse(event.data));
      this.tell(true);
    };
    socket.onclose = () => {
      this.tell(false);
      this.retry = window.setTimeout(() => this.checkThenConnect(), RETRY_MS);
    };
  }

  /** A socket does not say why it was refused, and a key may have been taken back while the page was away. */
  async checkThenConnect() {
    const answer = await fetch(location.pathname).catch(() => null);
    if (answer?.status === 403) this.hear({ type: "Go", key: "" });
    else if (this.socket?.readyState === WebSocket.CLOSED) this.connect();
  }

  hangUp() {
    window.clearTimeout(this.retry);
    if (!this.socket) return;
    this.socket.onmessage = null;
    this.socket.onclose = null;
    this.socket.close();
  }

  stop() {
    this.stopped = true;
    this.hangUp();
  }

  beat() {
    if (this.stopped) return;
    if (Date.now() - this.lastHeard > SILENT_MS) {
      this.tell(false);
      this.connect();
    } else if (this.socket?.readyState === WebSocket.OPEN) {
      this.socket.send("ping");
    }
  }

  /** Nothing is kept for later: a tap that comes late could mean something else. @param {object} message */
  send(message) {
    const open = this.socket?.readyState === WebSocket.OPEN;
    if (open) this.socket?.send(JSON.stringify(message));
    return open;
  }
}

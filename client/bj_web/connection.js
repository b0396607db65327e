// One WebSocket to the server: each request goes out once, and its answer finds its way back.

/** @import { AnswerTo, Reply, Request } from "./wire.js" */

const ANSWER_SECONDS = 20;
const OPEN_SECONDS = 8;

/** The server turned a request down, and nothing changed. */
export class Refusal extends Error {
  /**
   * @param {string} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/** The connection has ended. `code` is its WebSocket close code. */
export class Lost extends Error {
  constructor(code = 1006, reason = "") {
    super(reason || "The server cannot be reached.");
    this.code = code;
  }
}

/** The server's own address: the page's, less any file name. */
export function serverUrl() {
  return new URL(".", location.href).href.replace(/^http/, "ws");
}

export class Connection {
  /** @type {Map<number, (answer: Reply | Lost) => void>} */
  #waiting = new Map();
  #lastId = 0;
  #socket = new WebSocket(serverUrl());
  #opened = new Promise((resolve) => this.#socket.addEventListener("open", resolve));
  /** @type {Lost | null} */
  lost = null;
  /**
   * Called with every message in order, answers too.
   * @type {(message: Reply) => void}
   */
  onMessage = () => {};
  /**
   * Called once, at the end.
   * @type {(lost: Lost) => void}
   */
  onLost = () => {};

  constructor() {
    this.#socket.onmessage = (event) => this.#take(JSON.parse(event.data));
    this.#socket.onclose = (event) => this.drop(new Lost(event.code, event.reason));
  }

  /**
   * Send a request and return its answer. With no answer in time, the connection is given up.
   * @template {Request} R
   * @param {R} request
   * @returns {Promise<AnswerTo<R>>}
   */
  async ask(request, seconds = this.#lastId ? ANSWER_SECONDS : OPEN_SECONDS) {
    const id = ++this.#lastId;
    const timer = setTimeout(() => this.drop(), seconds * 1000);
    this.#opened.then(() => this.lost ?? this.#socket.send(JSON.stringify({ ...request, id })));
    /** @type {Reply | Lost} */
    const answer = this.lost ?? (await new Promise((resolve) => this.#waiting.set(id, resolve)));
    clearTimeout(timer);
    this.#waiting.delete(id);
    if (answer instanceof Lost) throw answer;
    if (answer.type === "error") throw new Refusal(answer.code, answer.message);
    return /** @type {AnswerTo<R>} */ (answer);
  }

  /** End the connection now. A socket that a sleeping phone has killed may never say that it closed. */
  drop(lost = new Lost()) {
    if (this.lost) return;
    this.lost = lost;
    this.#socket.close();
    for (const resolve of this.#waiting.values()) resolve(lost);
    this.onLost(lost);
  }

  /** @param {Reply} message */
  #take(message) {
    if (this.lost) return;
    this.#waiting.get(message.id ?? 0)?.(message);
    this.onMessage(message);
  }
}

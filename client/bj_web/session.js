// A player's stay on the server, which outlives any one connection. A move is never sent twice.

/** @import { AnswerTo, Of, Reply, Request } from "./wire.js" */
import { Connection, Lost, Refusal } from "./connection.js";
import { kept, randomHex } from "./storage.js";

/** @typedef {{ name: string, password?: string, token?: string }} Login */

const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 4000;
const HEARTBEAT_MS = 15000;
const PROBE_SECONDS = 3;
const FINAL_CLOSES = [1008, 4000, 4001];
const PASSING_REFUSALS = ["rate_limited", "storage_failed", "internal_error"];

/** Ask who the server is, before there is a name to give it. */
export async function aboutServer() {
  const connection = new Connection();
  return connection.ask({ type: "about" }).finally(() => connection.drop());
}

export class Session {
  /** @type {Connection | null} */
  #connection = null;
  /** @type {Login} */
  #login = { name: "" };
  #id = randomHex(8);
  #heardAt = 0;
  #retryNow = () => {};
  serverId = "";
  token = "";
  /** @type {(message: Reply) => void} */
  onMessage = () => {};
  /**
   * Called on each sign-in and each reconnect.
   * @type {(welcome: Of<"welcome">) => void}
   */
  onOnline = () => {};
  onOffline = () => {};
  /**
   * Called when trying again cannot help.
   * @type {(why: Lost | Refusal) => void}
   */
  onStopped = () => {};

  constructor() {
    document.addEventListener("visibilitychange", () => this.#probe());
    addEventListener("pageshow", () => this.#probe());
    addEventListener("online", () => this.#probe());
    setInterval(() => Date.now() - this.#heardAt < HEARTBEAT_MS || this.#probe(HEARTBEAT_MS / 1000), HEARTBEAT_MS);
  }

  /** Sign in, taking over from any other tab or device. */
  async signIn(login = this.#login) {
    this.#login = login;
    await this.#connect(true);
  }

  /**
   * @template {Request} R
   * @param {R} request
   * @returns {Promise<AnswerTo<R>>}
   */
  async ask(request) {
    if (!this.#connection) throw new Lost();
    return this.#connection.ask(request);
  }

  /** @param {boolean} takeover */
  async #connect(takeover) {
    const connection = new Connection();
    try {
      const welcome = await this.#hello(connection, takeover);
      this.#connection = connection;
      connection.onMessage = (message) => {
        this.#heardAt = Date.now();
        this.onMessage(message);
      };
      connection.onLost = (lost) => this.#comeBack(lost);
      this.onOnline(welcome);
    } catch (error) {
      connection.drop();
      throw error;
    }
  }

  /**
   * @param {Connection} connection
   * @param {boolean} takeover
   */
  async #hello(connection, takeover) {
    const { name, password, token: given } = this.#login;
    this.serverId = (await connection.ask({ type: "about" })).server_id;
    const key = `token ${this.serverId} ${name.normalize("NFKC").toLowerCase()}`;
    this.token = given || kept.get(key, randomHex(24));
    if (!given) kept.set(key, this.token); // Before it is sent, so that a lost welcome loses no name.
    const welcome = await connection.ask({
      type: "hello",
      name,
      password,
      token: this.token,
      takeover,
      session: this.#id,
    });
    kept.set(key, this.token);
    return welcome;
  }

  /** @param {Lost} lost */
  async #comeBack(lost) {
    this.#connection = null;
    this.onOffline();
    /** @type {Lost | Refusal | null} */
    let failure = lost;
    for (let wait = FIRST_WAIT_MS; failure && isPassing(failure); wait = Math.min(2 * wait, LONGEST_WAIT_MS)) {
      await this.#pause(wait * (0.5 + Math.random() / 2)); // So that a class does not all knock at once.
      failure = await this.#connect(false).then(
        () => null,
        (error) => error,
      );
    }
    if (failure) this.onStopped(failure);
  }

  /** @param {number} ms */
  #pause(ms) {
    return new Promise((resolve) => {
      this.#retryNow = () => resolve(null);
      setTimeout(resolve, ms);
    });
  }

  /** Find out whether the connection still works: its `readyState` is not to be trusted after a locked screen. */
  #probe(seconds = PROBE_SECONDS) {
    if (document.hidden) return;
    this.#retryNow();
    this.#connection?.ask({ type: "about" }, seconds).catch(() => {});
  }
}

/** @param {Lost | Refusal} failure */
function isPassing(failure) {
  return failure instanceof Refusal ? PASSING_REFUSALS.includes(failure.code) : !FINAL_CLOSES.includes(failure.code);
}

// The envelopes between host and script. A body is the core's JSON, which the script never reads.

export interface Request {
  type: "start" | "observe" | "enter_text" | "perform";
  body: string;
}

export interface Reply {
  /** `unhooked` is a notice that comes before the reply. */
  type: "reply" | "error" | "unhooked";
  body: string;
}

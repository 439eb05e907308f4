// The envelopes between host and script. A body is the core's JSON, which the script never reads.

export interface Request {
  type: "start" | "observe" | "enter_text" | "perform";
  body: string;
}

export interface Reply {
  type: "reply" | "error";
  body: string;
}

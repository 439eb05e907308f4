// The envelopes between host and script. The script reads no body that is meant for the core.

export interface Request {
  /** `start` and `traced` are the script's own. `hook` readies a gesture that the system plays. */
  type: string;
  body: string;
}

export interface Reply {
  /** The last two come before the reply. After `waiting`, a spawned app may be resumed. */
  type: "reply" | "error" | "unhooked" | "waiting";
  body: string;
}

export interface Start {
  start: Wanted;
}

/** `Hooking` in the host's `devices/hooking.py` explains these. */
export interface Wanted {
  counted: string[];
  traced: string[];
  platform_patterns: string[];
}

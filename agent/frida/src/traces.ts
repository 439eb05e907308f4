// Hands the values of a traced call to the core, which reads them without running the app's code.

import type Java from "frida-java-bridge";

import type { Core } from "./core.js";
import { methodOf } from "./vm.js";

const STRING = "java.lang.String";
const OBJECT = "java.lang.Object";

type Call = (...parameters: unknown[]) => unknown;

export class Traces {
  private readonly enter: Call;
  private readonly describe: Call;
  private readonly addArgument: Call;
  private readonly returned: Call;
  private readonly threw: Call;

  constructor(core: Core) {
    const owner = core.use("Traces");
    const bind = (name: string, ...types: string[]): Call => methodOf(owner, name, types).bind(owner);
    this.enter = bind("enter", STRING, OBJECT);
    this.describe = bind("jsonOf", OBJECT);
    this.addArgument = bind("addArgument", OBJECT, STRING);
    this.returned = bind("returnedJson", STRING, OBJECT);
    this.threw = bind("threw", OBJECT, OBJECT);
    bind("switchOn")();
  }

  around(method: string, receiver: Java.Wrapper | null, given: unknown[], work: () => unknown): unknown {
    const call = this.enter(method, receiver);
    if (call === null) {
      return work();
    }
    for (const value of given) {
      this.addArgument(call, this.jsonOf(value));
    }
    let result: unknown;
    try {
      result = work();
    } catch (error) {
      if (isObjectOfJava(error)) {
        this.threw(error, call);
      }
      throw error;
    }
    this.returned(result === undefined ? "" : this.jsonOf(result), call);
    return result;
  }

  private jsonOf(value: unknown): string {
    if (typeof value === "number") {
      return Number.isFinite(value) ? String(value) : `"${String(value)}"`;
    }
    if (value === null || typeof value === "boolean" || value instanceof Int64) {
      return String(value);
    }
    if (typeof value === "string") {
      // JNI cannot read the four-byte forms of UTF-8.
      return this.describe(value.replace(/[\u{10000}-\u{10ffff}]/gu, "?")) as string;
    }
    const { length } = value as { length?: unknown };
    if (typeof length === "number") {
      return JSON.stringify({ class: "array", length });
    }
    return this.describe(value) as string;
  }
}

function isObjectOfJava(value: unknown): boolean {
  return typeof value === "object" && value !== null && "$h" in value;
}

// Keeps hooks in place on ART while their classes are verified and initialised.
//
// The bridge hooks a method by watching the code that it starts at, and by clearing the flags that
// let the interpreter call it directly. ART sets both anew on a class's first use, and the hook is
// lost without a sign. Initialising the class early would run the app's code out of turn, so each
// hooked method is put back whenever ART has done that to any class.

import type Java from "frida-java-bridge";
import * as bridge from "frida-java-bridge/lib/android.js";

/** Which of these are functions of their own differs from one Android to the next. */
const CHANGES_METHODS =
  /^_ZN3art11ClassLinker(11VerifyClass|15InitializeClass|22FixupStaticTrampolines|26VisiblyInitializedCallback22MarkVisiblyInitialized)E[^.]*$/;

const SOURCE = `
#include <gum/guminterceptor.h>

#define NATIVE 0x100
#define INTRINSIC 0x80000000
/* Skipping access checks, and the interpreter's fast call, which depends on it. */
#define SHORTCUTS (0x80000 | 0x40000000)

extern GMutex lock;
extern GHashTable * entries;
extern char interpreter[];

void init (void) { g_mutex_init (&lock); entries = g_hash_table_new_full (NULL, NULL, NULL, NULL); }

void finalize (void) { g_hash_table_unref (entries); g_mutex_clear (&lock); }

void pin (char * method)
{
  if ((*(guint32 *) (method + FLAGS_AT) & (NATIVE | INTRINSIC)) != 0)
    return;
  g_mutex_lock (&lock);
  g_hash_table_insert (entries, method, *(gpointer *) (method + ENTRY_AT));
  g_mutex_unlock (&lock);
}

void restore (void)
{
  GHashTableIter each;
  gpointer method, hooked_entry;

  g_mutex_lock (&lock);
  g_hash_table_iter_init (&each, entries);
  while (g_hash_table_iter_next (&each, &method, &hooked_entry))
  {
    guint32 * flags = (guint32 *) ((char *) method + FLAGS_AT);
    gpointer * entry = (gpointer *) ((char *) method + ENTRY_AT);

    if ((*flags & SHORTCUTS) != 0)
      *flags &= ~SHORTCUTS;
    /* The old entry may be a stub that waits for the class. This one is always right. */
    if (*entry != hooked_entry)
      *entry = interpreter;
  }
  g_mutex_unlock (&lock);
}
`;

interface Internals {
  getApi: () => { vm: unknown; module: Module; artQuickToInterpreterBridge: NativePointer };
  getArtMethodSpec: (vm: unknown) => { offset: { accessFlags: number; quickCode: number } };
}

interface Pins {
  /** Holds the memory that the functions use. */
  kept: unknown[];
  pin: (method: NativePointer) => void;
  restore: () => void;
}

let pins: Pins | undefined;

/** For a method that has just been hooked. */
export function pin(method: Java.Method): void {
  const hook = method.implementation as unknown as { _m: { hookedMethodId: NativePointer } };
  (pins ??= watchClasses()).pin(hook._m.hookedMethodId);
}

/** Where ART has none of the functions to watch, a hook returns with the next request. */
export function restorePinned(): void {
  pins?.restore();
}

function watchClasses(): Pins {
  const { getApi, getArtMethodSpec } = bridge as unknown as Internals;
  const { vm, module: art, artQuickToInterpreterBridge: interpreter } = getApi();
  const { accessFlags, quickCode } = getArtMethodSpec(vm).offset;
  const layout = `#define FLAGS_AT ${String(accessFlags)}\n#define ENTRY_AT ${String(quickCode)}\n`;
  const [lock, entries] = [Memory.alloc(8), Memory.alloc(8)];
  const compiled = new CModule(layout + SOURCE, { lock, entries, interpreter });
  const { pin, restore } = compiled as unknown as Record<"pin" | "restore", NativePointer>;
  const watched = [...art.enumerateExports(), ...art.enumerateSymbols()]
    .filter(({ name, address }) => CHANGES_METHODS.test(name) && !address.isNull())
    .map(({ address }) => address.toString());
  for (const address of new Set(watched)) {
    Interceptor.attach(ptr(address), { onLeave: restore });
  }
  return {
    kept: [lock, entries, compiled],
    pin: new NativeFunction(pin, "void", ["pointer"]),
    restore: new NativeFunction(restore, "void", []),
  };
}

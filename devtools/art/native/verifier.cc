// The natives of `tests/art/device/Verify.java`. Java has no way to verify a class without
// running its initialiser.

#include "art_method-inl.h"
#include "class_linker.h"
#include "handle_scope-inl.h"
#include "mirror/class-inl.h"
#include "scoped_thread_state_change-inl.h"

extern "C" JNIEXPORT jint Java_Verify_verify(JNIEnv* env, jclass, jclass subject) {
  art::ScopedObjectAccess access(env);
  art::StackHandleScope<1> scope(access.Self());
  auto handle = scope.NewHandle(access.Decode<art::mirror::Class>(subject));
  return static_cast<jint>(
      art::Runtime::Current()->GetClassLinker()->VerifyClass(access.Self(), handle));
}

extern "C" JNIEXPORT jint Java_Verify_methodsWithUnprovenLocks(JNIEnv* env, jclass,
                                                               jclass subject) {
  art::ScopedObjectAccess access(env);
  jint count = 0;
  auto type = access.Decode<art::mirror::Class>(subject);
  for (art::ArtMethod& method : type->GetDeclaredMethods(art::kRuntimePointerSize)) {
    count += method.MustCountLocks();
  }
  return count;
}

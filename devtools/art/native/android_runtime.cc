// The natives of the framework that the agent needs when there is no window: local sockets, the
// message queue, the clock and the log. Any other method of the framework throws
// UnsatisfiedLinkError.

#include <errno.h>
#include <jni.h>
#include <poll.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <time.h>
#include <unistd.h>

#include <string>
#include <vector>

namespace {

constexpr jint kApiLevel = 30;
constexpr jint kMaxLogBytes = 4068;

std::string textOf(JNIEnv* env, jstring string) {
  const char* chars = env->GetStringUTFChars(string, nullptr);
  std::string text = chars;
  env->ReleaseStringUTFChars(string, chars);
  return text;
}

int numberOf(JNIEnv* env, jobject file) {
  return env->GetIntField(file, env->GetFieldID(env->GetObjectClass(file), "descriptor", "I"));
}

// Throws if a system call has failed.
bool failed(JNIEnv* env, long result) {
  if (result < 0) {
    const char* reason = strerror(errno);
    env->ThrowNew(env->FindClass("java/io/IOException"), reason);
  }
  return result < 0;
}

void bindLocal(JNIEnv* env, jobject, jobject file, jstring name, jint space) {
  sockaddr_un address = {AF_UNIX, {}};
  // An abstract name, whose space is 0, follows a zero byte.
  std::string path = std::string(space == 0, '\0') + textOf(env, name);
  size_t length = path.copy(address.sun_path, sizeof address.sun_path);
  failed(env, bind(numberOf(env, file), reinterpret_cast<sockaddr*>(&address),
                   offsetof(sockaddr_un, sun_path) + length));
}

jint readBytes(JNIEnv* env, jobject, jbyteArray target, jint at, jint length, jobject file) {
  std::vector<jbyte> bytes(length);
  ssize_t count = TEMP_FAILURE_RETRY(read(numberOf(env, file), bytes.data(), length));
  if (failed(env, count) || count == 0) {
    return -1;
  }
  env->SetByteArrayRegion(target, at, count, bytes.data());
  return count;
}

void writeBytes(JNIEnv* env, jobject, jbyteArray source, jint at, jint length, jobject file) {
  std::vector<jbyte> bytes(length);
  env->GetByteArrayRegion(source, at, length, bytes.data());
  for (ssize_t sent = 0, count; sent < length; sent += count) {
    count = TEMP_FAILURE_RETRY(
        send(numberOf(env, file), bytes.data() + sent, length - sent, MSG_NOSIGNAL));
    if (failed(env, count)) {
      return;
    }
  }
}

jobject peerCredentials(JNIEnv* env, jobject, jobject file) {
  ucred peer;
  socklen_t size = sizeof peer;
  if (failed(env, getsockopt(numberOf(env, file), SOL_SOCKET, SO_PEERCRED, &peer, &size))) {
    return nullptr;
  }
  jclass type = env->FindClass("android/net/Credentials");
  return env->NewObject(type, env->GetMethodID(type, "<init>", "(III)V"), peer.pid, peer.uid,
                        peer.gid);
}

jlong openQueue() { return eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC); }

void pollQueue(JNIEnv*, jobject, jlong queue, jint timeoutMs) {
  pollfd wanted = {static_cast<int>(queue), POLLIN, 0};
  poll(&wanted, 1, timeoutMs);
  eventfd_t wakes;
  eventfd_read(queue, &wakes);
}

void wakeQueue(JNIEnv*, jclass, jlong queue) { eventfd_write(queue, 1); }

template <clockid_t clock>
jlong millis() {
  timespec now;
  clock_gettime(clock, &now);
  return now.tv_sec * 1000 + now.tv_nsec / 1'000'000;
}

void sleepMs(JNIEnv* env, jclass, jlong ms) {
  jclass thread = env->FindClass("java/lang/Thread");
  env->CallStaticVoidMethod(thread, env->GetStaticMethodID(thread, "sleep", "(J)V"), ms);
}

// In logcat's format `tag`, on the standard error.
jint printLog(JNIEnv* env, jclass, jint, jint priority, jstring tag, jstring message) {
  return fprintf(stderr, "%c/%s: %s\n", "??VDIWEF"[priority], textOf(env, tag).c_str(),
                 textOf(env, message).c_str());
}

jobject managerOfNoWindows(JNIEnv* env, jclass type) {
  jobject manager = env->AllocObject(type);
  jclass list = env->FindClass("java/util/ArrayList");
  env->SetObjectField(manager, env->GetFieldID(type, "mViews", "Ljava/util/ArrayList;"),
                      env->NewObject(list, env->GetMethodID(list, "<init>", "()V")));
  return manager;
}

jint unsetProperty(JNIEnv*, jclass, jstring, jint otherwise) { return otherwise; }

jint maxLogBytes() { return kMaxLogBytes; }

jlong nothing() { return 0; }

template <typename Function>
JNINativeMethod method(const char* name, const char* shape, Function* body) {
  return {name, shape, reinterpret_cast<void*>(body)};
}

}  // namespace

extern "C" JNIEXPORT jint JNI_OnLoad(JavaVM* vm, void*) {
  JNIEnv* env;
  vm->GetEnv(reinterpret_cast<void**>(&env), JNI_VERSION_1_6);
  auto give = [env](const char* owner, std::vector<JNINativeMethod> methods) {
    if (env->RegisterNatives(env->FindClass(owner), methods.data(), methods.size()) != JNI_OK) {
      env->FatalError(owner);
    }
  };
  give("android/os/Binder", {method("clearCallingIdentity", "()J", nothing),
                             method("flushPendingCommands", "()V", nothing)});
  give("android/os/Trace", {method("isTagEnabled", "(J)Z", nothing)});
  give("android/os/SystemProperties", {method("getInt", "(Ljava/lang/String;I)I", unsetProperty)});
  give("com/android/internal/hidden_from_bootclasspath/android/os/Flags",
       {method("messageQueueTailTracking", "()Z", nothing)});
  // Frida finds the layout of ART's methods by looking for the last one's address.
  give("android/os/Process",
       {method("myUid", "()I", getuid), method("myPid", "()I", getpid),
        method("getElapsedCpuTime", "()J", millis<CLOCK_PROCESS_CPUTIME_ID>)});
  give("android/os/SystemClock",
       {method("uptimeMillis", "()J", millis<CLOCK_MONOTONIC>), method("sleep", "(J)V", sleepMs)});
  give("android/os/MessageQueue",
       {method("nativeInit", "()J", openQueue), method("nativePollOnce", "(JI)V", pollQueue),
        method("nativeWake", "(J)V", wakeQueue)});
  give("android/util/Log",
       {method("println_native", "(IILjava/lang/String;Ljava/lang/String;)I", printLog),
        method("logger_entry_max_payload_native", "()I", maxLogBytes)});
  give("android/net/LocalSocketImpl",
       {method("bindLocal", "(Ljava/io/FileDescriptor;Ljava/lang/String;I)V", bindLocal),
        method("readba_native", "([BIILjava/io/FileDescriptor;)I", readBytes),
        method("writeba_native", "([BIILjava/io/FileDescriptor;)V", writeBytes),
        method("getPeerCredentials_native", "(Ljava/io/FileDescriptor;)Landroid/net/Credentials;",
               peerCredentials)});
  give("android/view/WindowManagerGlobal",
       {method("getInstance", "()Landroid/view/WindowManagerGlobal;", managerOfNoWindows)});

  jclass version = env->FindClass("android/os/Build$VERSION");
  env->SetStaticIntField(version, env->GetStaticFieldID(version, "SDK_INT", "I"), kApiLevel);
  return JNI_VERSION_1_6;
}

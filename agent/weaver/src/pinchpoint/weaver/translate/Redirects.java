package pinchpoint.weaver.translate;

import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.SWAP;

import com.android.tools.smali.dexlib2.iface.ClassDef;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;
import pinchpoint.weaver.dex.Hierarchy;
import pinchpoint.weaver.dex.Names;

/** Sends to the device the calls for which the JDK would not do what a phone does. */
final class Redirects {
  static final String APP_SYSTEM = "AppSystem";

  private static final String CHANCE = "libcore/Chance";
  private static final String DIFFERENCES = "libcore/Differences";
  private static final String PROVIDERS = "libcore/crypto/Providers";
  private static final String REGEXES = "libcore/Regexes";
  private static final String XML = "libcore/XmlParsers";
  private static final String STRING = "Ljava/lang/String;";
  private static final String THREAD = "Ljava/lang/Thread;";

  /** The device's class by the owner and the name, which a descriptor may follow. */
  private static final Map<String, String> REPLACED = new HashMap<>();

  /** Of these, each overload that begins with a string takes it for a regular expression. */
  private static final Map<String, Set<String>> TAKING_REGEX =
      Map.of(
          STRING,
          Set.of("matches", "replaceAll", "replaceFirst", "split"),
          "Ljava/util/Scanner;",
          Set.of(
              "findAll",
              "findInLine",
              "findWithinHorizon",
              "hasNext",
              "next",
              "skip",
              "useDelimiter"));

  /** The classes whose {@code getInstance} asks the security providers. */
  private static final Set<String> ENGINES =
      Set.of(
          "java/security/AlgorithmParameterGenerator",
          "java/security/AlgorithmParameters",
          "java/security/KeyFactory",
          "java/security/KeyPairGenerator",
          "java/security/KeyStore",
          "java/security/MessageDigest",
          "java/security/SecureRandom",
          "java/security/Signature",
          "java/security/cert/CertPathBuilder",
          "java/security/cert/CertPathValidator",
          "java/security/cert/CertificateFactory",
          "javax/crypto/Cipher",
          "javax/crypto/KeyAgreement",
          "javax/crypto/KeyGenerator",
          "javax/crypto/Mac",
          "javax/crypto/SecretKeyFactory",
          "javax/net/ssl/KeyManagerFactory",
          "javax/net/ssl/SSLContext",
          "javax/net/ssl/TrustManagerFactory");

  private static final Set<String> BY_NAME =
      Set.of(STRING, STRING + STRING, STRING + "Ljava/security/Provider;");
  private static final Set<String> OF_THREAD =
      Set.of(
          "sleep(J)V", "sleep(JI)V", "join(J)V", "join(JI)V", "stop()V", "suspend()V", "resume()V");

  static {
    replace(APP_SYSTEM, "java/lang/System", "currentTimeMillis nanoTime exit loadLibrary load");
    replace(APP_SYSTEM, "java/lang/System", "getProperty setSecurityManager");
    replace(APP_SYSTEM, "java/lang/Runtime", "exit halt loadLibrary load");
    replace(APP_SYSTEM, "java/lang/Class", "getDeclaredField getDeclaredMethod");
    replace(APP_SYSTEM, "java/util/concurrent/locks/LockSupport", "parkNanos parkUntil");
    replace(APP_SYSTEM, "android/os/Process", "killProcess sendSignal");
    replace("graphics/Egl", "javax/microedition/khronos/egl/EGLContext", "getEGL");
    replace(DIFFERENCES, "java/lang/Math", "abs(F)F");
    replace(DIFFERENCES, "java/lang/Runtime", "runFinalization");
    replace(DIFFERENCES, "java/lang/String", "getChars(II[CI)V");
    replace(DIFFERENCES, "java/lang/System", "runFinalization");
    replace(CHANCE, "java/lang/Math", "random");
    replace(CHANCE, "java/lang/StrictMath", "random");
    replace(CHANCE, "java/util/Collections", "shuffle(Ljava/util/List;)V");
    replace(CHANCE, "java/util/UUID", "randomUUID");
    replace(REGEXES, "java/util/regex/Pattern", "compile matches");
    replace(REGEXES, "android/text/TextUtils", "split(" + STRING + STRING + ")[" + STRING);
    replace("libcore/DateFormats", "java/text/DateFormat", "getDateTimeInstance getInstance");
    replace("libcore/DateFormats", "java/text/SimpleDateFormat", "getDateTimeInstance getInstance");
    replace("libcore/TempFiles", "java/io/File", "createTempFile");
    replace("libcore/TempFiles", "java/nio/file/Files", "createTempFile createTempDirectory");
    replace(XML, "android/util/Xml", "parse");
    replace(PROVIDERS, "java/security/KeyStore", "getDefaultType");
    replace(PROVIDERS, "java/security/SecureRandom", "getInstanceStrong");
    replace(PROVIDERS, "java/security/Security", "addProvider insertProviderAt removeProvider");
    replace(PROVIDERS, "java/security/Security", "getProvider getProviders getAlgorithms");
  }

  private Redirects() {}

  /** The call itself, if the JDK's method will do. */
  static Consumer<MethodVisitor> of(Call call, Hierarchy hierarchy) {
    String owner = call.owner();
    String name = call.name();
    String descriptor = call.descriptor();
    String replacement = REPLACED.get(owner + name);
    if (replacement != null || (replacement = REPLACED.get(owner + name + descriptor)) != null) {
      return replaced(call, owner, replacement, name);
    } else if (name.equals("<init>")) {
      return descriptor.equals("()V") ? seeded(call) : call;
    } else if (name.equals("wait") && descriptor.matches("\\(JI?\\)V") && !call.isStatic()) {
      return replaced(call, "Ljava/lang/Object;", APP_SYSTEM, "waitOn");
    } else if (OF_THREAD.contains(name + descriptor) && isThreads(call, hierarchy)) {
      return replaced(call, THREAD, APP_SYSTEM, name);
    } else if (TAKING_REGEX.getOrDefault(owner, Set.of()).contains(name)) {
      return descriptor.startsWith("(" + STRING) ? withJdkRegex(call) : call;
    } else if (name.equals("getInstance") && ENGINES.contains(Names.internal(owner))) {
      return fromAndroidsProviders(call);
    } else if (name.equals("newInstance")
        && owner.startsWith("Ljavax/xml/parsers/")
        && descriptor.startsWith("()")) {
      return Call.toDevice(XML, owner.contains("SAX") ? "forSax" : "forDom", descriptor);
    }
    return call;
  }

  private static void replace(String by, String owner, String methods) {
    for (String method : methods.split(" ")) {
      REPLACED.put("L" + owner + ";" + method, by);
    }
  }

  private static Call replaced(Call call, String receiver, String className, String name) {
    String shape = "(" + (call.isStatic() ? "" : receiver) + call.descriptor().substring(1);
    return Call.toDevice(className, name, shape);
  }

  /** A subclass calls Thread's methods under its own name. All but the static one are final. */
  private static boolean isThreads(Call call, Hierarchy hierarchy) {
    String owner = call.owner();
    List<ClassDef> chain = hierarchy.appSuperclasses(owner);
    for (ClassDef type : chain) {
      for (var declared : type.getDirectMethods()) {
        if (declared.getName().equals(call.name())
            && Names.descriptor(declared).equals(call.descriptor())) {
          return false;
        }
      }
      owner = type.getSuperclass();
    }
    return call.isStatic() == call.name().equals("sleep")
        && (owner.equals(THREAD) || owner.equals("Landroid/os/HandlerThread;"));
  }

  private static Consumer<MethodVisitor> seeded(Call call) {
    return switch (call.owner()) {
      case "Ljava/util/Random;", "Ljava/util/SplittableRandom;" ->
          Call.toDevice(CHANCE, "seed", "()J")
              .andThen(new Call(call.opcode(), call.owner(), call.name(), "(J)V", false));
      case "Ljava/security/SecureRandom;" ->
          out -> {
            out.visitInsn(DUP);
            call.accept(out);
            Call.toDevice(CHANCE, "adopt", "(" + call.owner() + ")V").accept(out);
          };
      default -> call;
    };
  }

  /** The call stays the app's own, so that a null receiver fails in the app's frame. */
  private static Consumer<MethodVisitor> withJdkRegex(Call call) {
    boolean hasSecond = Type.getArgumentCount(call.descriptor()) == 2;
    return out -> {
      if (hasSecond) {
        out.visitInsn(SWAP);
      }
      Call.toDevice(REGEXES, "forJdk", "(" + STRING + ")" + STRING).accept(out);
      if (hasSecond) {
        out.visitInsn(SWAP);
      }
      call.accept(out);
    };
  }

  private static Consumer<MethodVisitor> fromAndroidsProviders(Call call) {
    String parameters = call.descriptor().substring(1, call.descriptor().indexOf(')'));
    if (!BY_NAME.contains(parameters)) {
      return call;
    }
    return out -> {
      out.visitLdcInsn(Type.getType(call.owner()));
      String shape = "(" + parameters + "Ljava/lang/Class;)Ljava/lang/Object;";
      Call.toDevice(PROVIDERS, "getInstance", shape).accept(out);
      out.visitTypeInsn(CHECKCAST, Names.internal(call.owner()));
    };
  }
}

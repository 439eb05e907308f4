package pinchpoint.desktop.natives;

import android.database.sqlite.SQLiteConnection;
import android.database.sqlite.SQLiteDatabase;
import android.database.sqlite.SQLiteException;
import android.database.sqlite.SQLiteRawStatement;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.robolectric.util.Util;

/**
 * The SQLite that Room can bundle, on Android's own. From API level 35 that has a native method for
 * each call. Connections and statements keep its addresses.
 */
public final class BundledSqlite {
  private static final int OPEN_READ_ONLY = 1;
  private static final int OPEN_CREATE = 4;
  private static final int MULTI_THREADED = 2;
  private static final int ROW = 100;

  /** The bundled one is built with more than Android's. */
  private static final Pattern NOT_BUILT_IN =
      Pattern.compile("no such (module|function|tokenizer)");

  private static final Map<String, Method> NATIVES = new ConcurrentHashMap<>();
  private static final Map<Long, Long> CONNECTION_OF = new ConcurrentHashMap<>();

  private BundledSqlite() {}

  public static final class Driver {
    private Driver() {}

    public static int nativeThreadSafeMode() {
      return MULTI_THREADED;
    }

    public static long nativeOpen(String path, int flags) {
      int mode =
          ((flags & OPEN_READ_ONLY) != 0 ? SQLiteDatabase.OPEN_READONLY : 0)
              | ((flags & OPEN_CREATE) != 0 ? SQLiteDatabase.CREATE_IF_NECESSARY : 0);
      return (Long) onConnection("nativeOpen", path, mode, path, false, false, -1, -1);
    }
  }

  public static final class Connection {
    private Connection() {}

    public static long nativePrepare(long connection, String sql) {
      long statement = (Long) onConnection("nativePrepareStatement", connection, sql);
      CONNECTION_OF.put(statement, connection);
      return statement;
    }

    /** Android has no call that tells, but transactions do not nest. */
    public static boolean nativeInTransaction(long connection) {
      try {
        execute(connection, "BEGIN");
      } catch (SQLiteException nested) {
        return true;
      }
      execute(connection, "COMMIT");
      return false;
    }

    public static void nativeClose(long connection) {
      Map.copyOf(CONNECTION_OF)
          .forEach(
              (statement, owner) -> {
                if (owner == connection) {
                  Statement.nativeClose(statement);
                }
              });
      onConnection("nativeClose", connection, /* fast, from API level 36 */ false);
    }

    private static void execute(long connection, String sql) {
      long statement = nativePrepare(connection, sql);
      try {
        Statement.nativeStep(statement);
      } finally {
        Statement.nativeClose(statement);
      }
    }
  }

  public static final class Statement {
    private Statement() {}

    public static void nativeBindBlob(long statement, int index, byte[] value) {
      onStatement("nativeBindBlob", statement, index, value, 0, value.length);
    }

    public static void nativeBindDouble(long statement, int index, double value) {
      onStatement("nativeBindDouble", statement, index, value);
    }

    public static void nativeBindLong(long statement, int index, long value) {
      onStatement("nativeBindLong", statement, index, value);
    }

    public static void nativeBindText(long statement, int index, String value) {
      onStatement("nativeBindText", statement, index, value);
    }

    public static void nativeBindNull(long statement, int index) {
      onStatement("nativeBindNull", statement, index);
    }

    public static boolean nativeStep(long statement) {
      return (Integer) onStatement("nativeStep", statement, /* throwOnError */ true) == ROW;
    }

    public static byte[] nativeGetBlob(long statement, int column) {
      return onStatement("nativeColumnBlob", statement, column) instanceof byte[] blob
          ? blob
          : new byte[0];
    }

    public static double nativeGetDouble(long statement, int column) {
      return (Double) onStatement("nativeColumnDouble", statement, column);
    }

    public static long nativeGetLong(long statement, int column) {
      return (Long) onStatement("nativeColumnLong", statement, column);
    }

    public static String nativeGetText(long statement, int column) {
      return onStatement("nativeColumnText", statement, column) instanceof String text ? text : "";
    }

    public static int nativeGetColumnType(long statement, int column) {
      return (Integer) onStatement("nativeColumnType", statement, column);
    }

    public static int nativeGetColumnCount(long statement) {
      return (Integer)
          onConnection("nativeGetColumnCount", CONNECTION_OF.get(statement), statement);
    }

    public static String nativeGetColumnName(long statement, int column) {
      return (String)
          onConnection("nativeGetColumnName", CONNECTION_OF.get(statement), statement, column);
    }

    public static void nativeReset(long statement) {
      onStatement("nativeReset", statement, /* clear */ false);
    }

    public static void nativeClearBindings(long statement) {
      onStatement("nativeClearBindings", statement);
    }

    public static void nativeClose(long statement) {
      Long connection = CONNECTION_OF.remove(statement);
      if (connection != null) {
        onConnection("nativeFinalizeStatement", connection, statement);
      }
    }
  }

  private static Object onConnection(String name, Object... arguments) {
    return call(SQLiteConnection.class, name, arguments);
  }

  private static Object onStatement(String name, Object... arguments) {
    return call(SQLiteRawStatement.class, name, arguments);
  }

  private static Object call(Class<?> owner, String name, Object[] arguments) {
    Method method = NATIVES.computeIfAbsent(owner.getName() + name, key -> find(owner, name));
    try {
      return method.invoke(null, Arrays.copyOf(arguments, method.getParameterCount()));
    } catch (InvocationTargetException thrown) {
      String message = String.valueOf(thrown.getCause().getMessage());
      throw Util.sneakyThrow(
          NOT_BUILT_IN.matcher(message).find()
              ? new UnsatisfiedLinkError("sqliteJni: " + message)
              : thrown.getCause());
    } catch (IllegalAccessException impossible) {
      throw new IllegalStateException(impossible);
    }
  }

  private static Method find(Class<?> owner, String name) {
    Method method =
        Arrays.stream(owner.getDeclaredMethods())
            .filter(each -> each.getName().equals(name))
            .findFirst()
            .orElseThrow();
    method.setAccessible(true);
    return method;
  }
}

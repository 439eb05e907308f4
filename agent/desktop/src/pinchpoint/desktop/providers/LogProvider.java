package pinchpoint.desktop.providers;

import android.app.DownloadManager;
import android.content.ContentValues;
import android.net.Uri;
import android.provider.CallLog;
import android.provider.Telephony;
import android.provider.UserDictionary;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.robolectric.util.ReflectionHelpers;

/** Calls, messages, downloads and the user's words. Each list starts empty. */
final class LogProvider extends TableProvider {
  static final String AUTHORITIES = "call_log;sms;mms;mms-sms;telephony;downloads;user_dictionary";

  private static final Pattern NUMBERS =
      Pattern.compile(
          ".*(_id|_size|_bytes|_count|_far)|date.*|type|status|read|seen|new|duration|frequency");
  private static final Map<String, Integer> BOXES =
      Map.of("inbox", 1, "sent", 2, "draft", 3, "outbox", 4);

  @Override
  void create() {
    createTableOf("call_log", CallLog.Calls.class);
    createTableOf("sms", Telephony.Sms.class, Telephony.Sms.Conversations.class);
    createTableOf("mms", Telephony.Mms.class, Telephony.Mms.Part.class, Telephony.Mms.Addr.class);
    createTableOf("mms_sms", Telephony.Sms.class, Telephony.Mms.class, Telephony.Threads.class);
    createTableOf("telephony", Telephony.Carriers.class);
    createTableOf("downloads", android.provider.Downloads.Impl.class, DownloadManager.class);
    createTableOf("user_dictionary", UserDictionary.Words.class);
  }

  @Override
  Rows rowsAt(Uri uri) {
    Rows all = Rows.of(uri.getAuthority().replace('-', '_'));
    String last = String.valueOf(uri.getLastPathSegment());
    if (all.table().equals("sms") && BOXES.containsKey(last)) {
      return all.and("type = " + BOXES.get(last));
    }
    return last.matches("\\d+") ? all.and("_id = " + last) : all;
  }

  @Override
  void checkAccess(Uri uri, boolean writing) {
    if (uri.getAuthority().equals("call_log")) {
      require(writing ? "WRITE_CALL_LOG" : "READ_CALL_LOG", uri);
    } else if (uri.getAuthority().matches("sms|mms|mms-sms")) {
      require("READ_SMS", uri);
    }
  }

  /** A download waits for ever, as it does on a phone with no connection. */
  @Override
  long add(Uri uri, Rows into, ContentValues row) {
    if (into.table().equals("downloads")) {
      row.putAll(
          row(
              "status",
              android.provider.Downloads.Impl.STATUS_WAITING_FOR_NETWORK,
              "deleted",
              0,
              "total_size",
              -1,
              "bytes_so_far",
              0));
      List.copyOf(row.keySet()).stream()
          .filter(each -> each.startsWith("http_header"))
          .forEach(row::remove);
    }
    return super.add(uri, into, row);
  }

  private void createTableOf(String table, Class<?>... contracts) {
    String columns =
        Stream.of(contracts)
            .flatMap(each -> Stream.of(each.getFields()))
            .filter(
                field -> field.getType() == String.class && Modifier.isStatic(field.getModifiers()))
            .map(
                field ->
                    String.valueOf(ReflectionHelpers.<Object>getStaticField(field))
                        .toLowerCase(Locale.ROOT))
            .filter(name -> name.matches("\\w+") && !name.matches("_id|_count"))
            .distinct()
            .sorted()
            .map(name -> "`" + name + (NUMBERS.matcher(name).matches() ? "` INTEGER" : "` TEXT"))
            .collect(Collectors.joining(", "));
    execute("CREATE TABLE " + table + " (_id INTEGER PRIMARY KEY, " + columns + ")");
  }
}

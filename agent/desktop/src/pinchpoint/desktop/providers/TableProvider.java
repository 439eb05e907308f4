package pinchpoint.desktop.providers;

import android.content.ContentProviderOperation;
import android.content.ContentProviderResult;
import android.content.ContentUris;
import android.content.ContentValues;
import android.content.OperationApplicationException;
import android.database.Cursor;
import android.database.DatabaseUtils;
import android.database.sqlite.SQLiteDatabase;
import android.database.sqlite.SQLiteException;
import android.database.sqlite.SQLiteQueryBuilder;
import android.net.Uri;
import android.text.TextUtils;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import pinchpoint.desktop.platform.Lasting;

/** A provider over a database in memory, which is made when it is first used. */
abstract class TableProvider extends SystemProvider implements AutoCloseable {
  /** The rows that a URI names. They are read from {@code view} and written to {@code table}. */
  record Rows(String view, String table, String where) {
    static Rows of(String table) {
      return new Rows(table, table, null);
    }

    /** Apps close the bracket to slip in a GROUP BY, as they can with the real providers. */
    Rows and(String more) {
      return TextUtils.isEmpty(more)
          ? this
          : new Rows(view, table, (where == null ? "" : "(" + where + ") AND ") + "(" + more + ")");
    }
  }

  private static final Pattern NO_COLUMN = Pattern.compile("no such column: (\\S+)");

  private SQLiteDatabase database;

  /** Makes the tables and their first rows. */
  abstract void create();

  abstract Rows rowsAt(Uri uri);

  abstract void checkAccess(Uri uri, boolean writing);

  /** Returns the new row's id, or -1. */
  long add(Uri uri, Rows into, ContentValues row) {
    return database().insert(into.table, "_id", row);
  }

  void change(Uri uri, String table, long id, ContentValues row) {
    put(table, id, row);
  }

  void remove(Uri uri, String table, long id) {
    execute("DELETE FROM " + table + " WHERE _id = " + id);
  }

  @Override
  public synchronized Cursor query(
      Uri uri, String[] columns, String where, String[] values, String order) {
    checkAccess(uri, false);
    return select(uri, rowsAt(uri).and(where), columns, values, order, limitOf(uri));
  }

  @Override
  public synchronized Uri insert(Uri uri, ContentValues row) {
    checkAccess(uri, true);
    long id = add(uri, writable(uri), row == null ? new ContentValues() : new ContentValues(row));
    if (id < 0) {
      return null;
    }
    Uri inserted = ContentUris.withAppendedId(uri, id);
    announce(inserted);
    return inserted;
  }

  @Override
  public int update(Uri uri, ContentValues row, String where, String[] values) {
    return edit(uri, where, values, (table, id) -> change(uri, table, id, new ContentValues(row)));
  }

  @Override
  public int delete(Uri uri, String where, String[] values) {
    return edit(uri, where, values, (table, id) -> remove(uri, table, id));
  }

  /** All of a batch happens, or none. */
  @Override
  public synchronized ContentProviderResult[] applyBatch(
      ArrayList<ContentProviderOperation> operations) throws OperationApplicationException {
    database().beginTransaction();
    try {
      ContentProviderResult[] results = super.applyBatch(operations);
      database().setTransactionSuccessful();
      return results;
    } finally {
      database().endTransaction();
    }
  }

  @Override
  public void close() {
    if (database != null) {
      database.close();
    }
  }

  Rows writable(Uri uri) {
    Rows rows = rowsAt(uri);
    if (rows.table == null) {
      throw new UnsupportedOperationException(uri + " cannot be directly modified");
    }
    return rows;
  }

  /** Contacts and calendar tell every observer of every change. */
  void announce(Uri changed) {
    app()
        .getContentResolver()
        .notifyChange(changed.buildUpon().path("").clearQuery().build(), null);
  }

  final Cursor select(
      Uri uri, Rows rows, String[] columns, String[] values, String order, String limit) {
    String[] wanted =
        columns != null && List.of("_count").equals(Arrays.asList(columns))
            ? new String[] {"count(*) AS _count"}
            : columns;
    String query =
        SQLiteQueryBuilder.buildQueryString(
            uri.getBooleanQueryParameter("distinct", false),
            rows.view,
            wanted,
            rows.where,
            null,
            null,
            order,
            null);
    try {
      Cursor found = database().rawQuery(limit == null ? query : query + " LIMIT " + limit, values);
      // The rows are read now, since a binder would have copied them.
      found.getCount();
      found.setNotificationUri(app().getContentResolver(), uri);
      return found;
    } catch (SQLiteException refused) {
      Matcher column = NO_COLUMN.matcher(String.valueOf(refused.getMessage()));
      if (column.find() && columns != null && Arrays.asList(columns).contains(column.group(1))) {
        throw new IllegalArgumentException("Invalid column " + column.group(1));
      }
      throw refused;
    }
  }

  static String limitOf(Uri uri) {
    String limit = uri.getQueryParameter("limit");
    String offset = uri.getQueryParameter("offset");
    return limit == null || offset == null ? limit : offset + "," + limit;
  }

  final synchronized SQLiteDatabase database() {
    if (database == null) {
      database = SQLiteDatabase.create(null);
      Lasting.keep(getClass().getSimpleName(), () -> SavedDatabase.of(database))
          .ifPresentOrElse(saved -> saved.restoreInto(database), this::create);
    }
    return database;
  }

  /** The columns are parted by spaces. A number's may be followed by "=" and its default. */
  final void createTable(String name, String numbers, String texts) {
    String columns =
        Stream.concat(
                words(numbers)
                    .map(
                        each ->
                            each.replaceFirst("^\\w+", "`$0` INTEGER").replace("=", " DEFAULT ")),
                words(texts).map(each -> "`" + each + "` TEXT"))
            .collect(Collectors.joining(", "));
    execute("CREATE TABLE " + name + " (_id INTEGER PRIMARY KEY AUTOINCREMENT, " + columns + ")");
  }

  /** The columns of a table, each named with it, for a view's list. */
  static String columnsOf(String table, String columns) {
    return words(columns)
        .map(each -> table + "." + each.split("=")[0])
        .collect(Collectors.joining(", "));
  }

  static Stream<String> words(String text) {
    return Stream.of(text.strip().split("\\s+")).filter(word -> !word.isEmpty());
  }

  final void execute(String statement, Object... values) {
    database().execSQL(statement, values);
  }

  final void put(String table, long id, ContentValues row) {
    if (row.size() > 0) {
      database().update(table, row, "_id = " + id, null);
    }
  }

  /** The first row's first value, or null. */
  final String valueOf(String query, String... values) {
    try (Cursor rows = database().rawQuery(query, values)) {
      return rows.moveToFirst() ? rows.getString(0) : null;
    }
  }

  final List<ContentValues> rowsOf(String query, String... values) {
    List<ContentValues> all = new ArrayList<>();
    try (Cursor rows = database().rawQuery(query, values)) {
      while (rows.moveToNext()) {
        ContentValues row = new ContentValues();
        DatabaseUtils.cursorRowToContentValues(rows, row);
        all.add(row);
      }
    }
    return all;
  }

  /** From names and values in turn. */
  static ContentValues row(Object... pairs) {
    ContentValues row = new ContentValues();
    for (int i = 0; i < pairs.length; i += 2) {
      row.put((String) pairs[i], Objects.toString(pairs[i + 1], null));
    }
    return row;
  }

  /** The path with "#" for each number, as in a UriMatcher. */
  static String shapeOf(List<String> path) {
    return path.stream()
        .map(each -> each.matches("-?\\d+") ? "#" : each)
        .collect(Collectors.joining("/"));
  }

  static String quoted(String text) {
    return DatabaseUtils.sqlEscapeString(text);
  }

  private synchronized int edit(
      Uri uri, String where, String[] values, BiConsumer<String, Long> edit) {
    checkAccess(uri, true);
    Rows rows = writable(uri).and(where);
    List<ContentValues> found =
        rowsOf(
            "SELECT _id FROM " + rows.view + " WHERE " + Objects.toString(rows.where, "1"), values);
    found.forEach(each -> edit.accept(rows.table, each.getAsLong("_id")));
    if (!found.isEmpty()) {
      announce(uri);
    }
    return found.size();
  }
}

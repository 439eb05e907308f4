package pinchpoint.desktop.providers;

import android.database.Cursor;
import android.database.sqlite.SQLiteDatabase;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A database in memory, as the statements that make it again. */
record SavedDatabase(List<Statement> statements) implements Serializable {
  private record Statement(String sql, Object[] values) implements Serializable {}

  static SavedDatabase of(SQLiteDatabase database) {
    List<Statement> statements = new ArrayList<>();
    // Triggers come after the rows, on which they have run before.
    String schema =
        "SELECT type, name, sql FROM sqlite_master WHERE sql IS NOT NULL AND name NOT IN"
            + " ('android_metadata', 'sqlite_sequence') ORDER BY type != 'table', rowid";
    for (Object[] part : rowsOf(database, schema)) {
      statements.add(new Statement((String) part[2], new Object[0]));
      if (part[0].equals("table")) {
        for (Object[] row : rowsOf(database, "SELECT * FROM `" + part[1] + "`")) {
          String places = String.join(",", Collections.nCopies(row.length, "?"));
          statements.add(
              new Statement("INSERT INTO `" + part[1] + "` VALUES (" + places + ")", row));
        }
      }
    }
    return new SavedDatabase(statements);
  }

  void restoreInto(SQLiteDatabase database) {
    statements.forEach(each -> database.execSQL(each.sql, each.values));
  }

  private static List<Object[]> rowsOf(SQLiteDatabase database, String query) {
    List<Object[]> rows = new ArrayList<>();
    try (Cursor found = database.rawQuery(query, null)) {
      while (found.moveToNext()) {
        Object[] row = new Object[found.getColumnCount()];
        for (int i = 0; i < row.length; i++) {
          row[i] =
              switch (found.getType(i)) {
                case Cursor.FIELD_TYPE_INTEGER -> found.getLong(i);
                case Cursor.FIELD_TYPE_FLOAT -> found.getDouble(i);
                case Cursor.FIELD_TYPE_BLOB -> found.getBlob(i);
                default -> found.getString(i);
              };
        }
        rows.add(row);
      }
    }
    return rows;
  }
}

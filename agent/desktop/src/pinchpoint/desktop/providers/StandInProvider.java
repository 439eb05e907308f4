package pinchpoint.desktop.providers;

import android.content.ContentProvider;
import android.content.ContentUris;
import android.content.ContentValues;
import android.content.Context;
import android.content.pm.ApplicationInfo;
import android.content.pm.ProviderInfo;
import android.database.Cursor;
import android.database.MatrixCursor;
import android.net.Uri;
import android.os.Bundle;
import android.provider.BaseColumns;
import java.util.List;
import org.robolectric.shadows.ShadowContentResolver;
import pinchpoint.desktop.blame.Marks;
import pinchpoint.desktop.blame.Rule;

/** A provider that every phone has. This one has no rows, and keeps none that it is given. */
public class StandInProvider extends ContentProvider {
  private static final List<String> EMPTY_ON_A_NEW_PHONE =
      List.of(
          "call_log",
          "com.android.calendar",
          "com.android.contacts",
          "contacts",
          "downloads",
          "mms",
          "mms-sms",
          "sms",
          "telephony",
          "user_dictionary");

  StandInProvider() {}

  public static void installAll(Context app) {
    for (String authority : EMPTY_ON_A_NEW_PHONE) {
      new StandInProvider().install(app, "android", authority);
    }
  }

  final ProviderInfo install(Context app, String packageName, String authority) {
    ProviderInfo info = new ProviderInfo();
    info.name = getClass().getName();
    info.packageName = packageName;
    info.authority = authority;
    info.exported = true;
    info.applicationInfo = new ApplicationInfo();
    info.applicationInfo.packageName = packageName;
    attachInfo(app, info);
    ShadowContentResolver.registerProviderInternal(authority, this);
    return info;
  }

  @Override
  public boolean onCreate() {
    return true;
  }

  @Override
  public Cursor query(Uri uri, String[] columns, String where, String[] values, String order) {
    Marks.refused(Rule.NO_CONTENT.at(uri.getAuthority()));
    if (columns != null) {
      return new MatrixCursor(columns);
    }
    // All columns were asked for, so any that the app looks up is there.
    return new MatrixCursor(new String[] {BaseColumns._ID}) {
      @Override
      public int getColumnIndex(String name) {
        return 0;
      }
    };
  }

  @Override
  public String getType(Uri uri) {
    Marks.nothing(Rule.MISSING_FRAMEWORK.at("the type of " + uri.getAuthority()));
    return null;
  }

  @Override
  public Bundle call(String method, String argument, Bundle extras) {
    Marks.nothing(Rule.MISSING_FRAMEWORK.at("the provider's call " + method));
    return null;
  }

  @Override
  public Uri insert(Uri uri, ContentValues row) {
    return ContentUris.withAppendedId(uri, 1);
  }

  @Override
  public int delete(Uri uri, String where, String[] values) {
    return 0;
  }

  @Override
  public int update(Uri uri, ContentValues row, String where, String[] values) {
    return 0;
  }
}
